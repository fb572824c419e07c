# Each way to name architectures keeps LTO, the best code for this GPU, and the PTX fallback.
cmake_minimum_required(VERSION 3.25)
project(architectures LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(features features.cu)
cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE features)
