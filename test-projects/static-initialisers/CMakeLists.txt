# Kernels run before main, from the lowest library up, and their effects last.
cmake_minimum_required(VERSION 3.25)
project(static_initialisers LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(lower lower.cu)
cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE lower)
