# A C++ program reaches device code through a C++ archive. Only gpu/ enables CUDA.
cmake_minimum_required(VERSION 3.25)
project(cuda_in_subdirectory LANGUAGES CXX)
include(../common/adopted-or-wrapped.cmake)

add_subdirectory(gpu)
case_library(facade STATIC facade.cpp)
case_executable(app main.cpp)
target_link_libraries(facade PRIVATE kernels)
target_link_libraries(app PRIVATE facade)
