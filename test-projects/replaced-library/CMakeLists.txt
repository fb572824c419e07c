# A shared library is rebuilt alone, after a program has linked a copy of its device code.
cmake_minimum_required(VERSION 3.25)
project(replaced_library LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(lower SHARED lower.cu)
cuweld_add_executable(app ../common/main.cpp ../common/answer.cu)
target_link_libraries(app PRIVATE lower)
