# A kernel limited to 32 registers calls a function that wants more. Only LTO can fit it in.
cmake_minimum_required(VERSION 3.25)
project(launch_bounds LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(hungry STATIC hungry.cu)
case_executable(app main.cu)
target_link_libraries(app PRIVATE hungry)
