# Without relocatable device code, each file gets its own copy of a header's __constant__ variable.
# This project builds and runs with plain CMake, so it has to when adopted.
cmake_minimum_required(VERSION 3.25)
project(worked_before LANGUAGES CXX CUDA)

add_library(blur blur.cu)
add_executable(app main.cu)
target_link_libraries(app PRIVATE blur)
