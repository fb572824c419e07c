# Relocatable device code comes from a compiler flag, so CMake plans no device link.
cmake_minimum_required(VERSION 3.25)
project(raw_rdc_flag LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

string(APPEND CMAKE_CUDA_FLAGS " -rdc=true")
case_executable(app ../common/main.cpp ../common/answer.cu ../common/oblong.cu)
