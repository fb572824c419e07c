# Written for CMake 3.10: architectures are flags, and every later policy is unset.
cmake_minimum_required(VERSION 3.10)
project(old_policies CXX CUDA)

set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -gencode arch=compute_75,code=compute_75")
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -gencode arch=compute_90,code=sm_90")
add_library(oblong SHARED ../common/oblong.cu)
add_executable(app ../common/main.cpp ../common/answer.cu)
target_link_libraries(app oblong)
