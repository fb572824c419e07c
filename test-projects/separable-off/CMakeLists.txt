# One library opts out of relocatable device code, beside others that need it.
cmake_minimum_required(VERSION 3.25)
project(separable_off LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

case_library(whole STATIC whole.cu)
set_property(TARGET whole PROPERTY CUDA_SEPARABLE_COMPILATION OFF)
case_executable(app main.cpp ../common/answer.cu ../common/oblong.cu)
target_link_libraries(app PRIVATE whole)
