# A build is killed in the middle of its device link. The next one has to do that link again.
cmake_minimum_required(VERSION 3.25)
project(interrupted_build LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(kernels STATIC ../common/answer.cu ../common/oblong.cu)
cuweld_add_executable(app ../common/main.cpp)
target_link_libraries(app PRIVATE kernels)
