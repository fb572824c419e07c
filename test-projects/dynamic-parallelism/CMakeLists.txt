# A kernel launches a kernel from another library.
cmake_minimum_required(VERSION 3.25)
project(dynamic_parallelism LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(child child.cu)
cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE child)
