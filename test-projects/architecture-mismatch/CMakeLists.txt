# The program is linked for an older architecture than its library was compiled for.
cmake_minimum_required(VERSION 3.25)
project(architecture_mismatch LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(modern STATIC ../common/answer.cu ../common/oblong.cu)
case_executable(legacy ../common/main.cpp)
set_property(TARGET modern PROPERTY CUDA_ARCHITECTURES 90)
set_property(TARGET legacy PROPERTY CUDA_ARCHITECTURES 80)
target_link_libraries(legacy PRIVATE modern)
