# Three files hold the same CUB kernels. The program has them once, made by one file's piece.
cmake_minimum_required(VERSION 3.25)
project(repeated_kernels LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(sums first.cu second.cu third.cu)
cuweld_add_executable(app main.cpp)
target_link_libraries(app PRIVATE sums)
