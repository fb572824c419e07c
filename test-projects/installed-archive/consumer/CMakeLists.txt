# Never enables CUDA, so the architectures of its device link have to come from the archive.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(../../common/adopted-or-wrapped.cmake)

find_package(oblong REQUIRED)
find_package(CUDAToolkit REQUIRED)
case_executable(app ../../common/main.cpp)
target_link_libraries(app PRIVATE oblong::kernels CUDA::cudart_static)
