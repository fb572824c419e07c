# A library asks for the shared CUDA runtime, and the program keeps the static default.
cmake_minimum_required(VERSION 3.25)
project(mixed_runtimes LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(buffers SHARED buffers.cu)
case_executable(app main.cu)
set_property(TARGET buffers PROPERTY CUDA_RUNTIME_LIBRARY Shared)
target_link_libraries(app PRIVATE buffers)
