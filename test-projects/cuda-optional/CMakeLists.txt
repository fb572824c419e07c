# The same targets build with and without CUDA.
cmake_minimum_required(VERSION 3.25)
project(cuda_optional LANGUAGES CXX)
find_package(cuweld REQUIRED)

option(USE_CUDA "Compute on the GPU" ON)
if(USE_CUDA)
  enable_language(CUDA)
endif()

cuweld_add_library(device_only STATIC ../common/oblong.cu)
cuweld_add_library(compute SHARED fallback.cpp ../common/answer.cu)
cuweld_add_executable(app ../common/main.cpp)
target_compile_definitions(compute PRIVATE USE_CUDA=$<BOOL:${USE_CUDA}>)
target_link_libraries(compute PRIVATE device_only)
target_link_libraries(app PRIVATE compute)
