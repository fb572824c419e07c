# Device code reaches a shared library and a C++ program only as $<TARGET_OBJECTS>.
cmake_minimum_required(VERSION 3.25)
project(target_objects LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

find_package(CUDAToolkit REQUIRED)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(objects OBJECT ../common/answer.cu ../common/oblong.cu)
set_property(TARGET objects PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS ON)

case_library(kernels SHARED $<TARGET_OBJECTS:objects>)
case_executable(app ../common/main.cpp)
target_link_libraries(kernels PRIVATE CUDA::cudart_static)
target_link_libraries(app PRIVATE kernels)

case_executable(direct ../common/main.cpp $<TARGET_OBJECTS:objects>)
target_link_libraries(direct PRIVATE CUDA::cudart_static)
