# A kernel calls into a shared library that the host code has no use for.
cmake_minimum_required(VERSION 3.25)
project(shared_device_call LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(oblong SHARED ../common/oblong.cu)
case_library(unused SHARED unused.cpp)
case_executable(app ../common/main.cpp ../common/answer.cu)
target_link_libraries(app PRIVATE oblong unused)
target_link_options(app PRIVATE LINKER:--as-needed)

set_property(TARGET app PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS app oblong)
