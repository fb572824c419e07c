# A program drops the kernels that nothing can launch, and keeps those that nvcc does not see launched.
cmake_minimum_required(VERSION 3.25)
project(unlaunched_kernels LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
find_package(CUDAToolkit REQUIRED)

cuweld_add_library(kernels STATIC kernels.cu)
add_library(from_cpp STATIC from-cpp.cpp)
target_link_libraries(from_cpp PRIVATE CUDA::toolkit)
cuweld_add_executable(app main.cu from-device.cu)
target_link_libraries(app PRIVATE from_cpp kernels)
set_property(TARGET app PROPERTY ENABLE_EXPORTS "${EXPORTS}")
