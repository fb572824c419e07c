# A header defines a device variable, and two files of relocatable device code include it.
cmake_minimum_required(VERSION 3.25)
project(variable_in_header LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(filter STATIC filter.cu)
case_executable(app main.cu)
target_link_libraries(app PRIVATE filter)
