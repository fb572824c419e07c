# Wrapped, plain and imported targets in one graph.
cmake_minimum_required(VERSION 3.25)
project(program LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

add_subdirectory(plain)
cuweld_add_library(right SHARED ../../common/adder.cu)
target_compile_definitions(right PRIVATE ADDER=add_right)
target_link_libraries(right PRIVATE vendored)

cuweld_add_executable(app ../../common/two-adders.cpp)
target_link_libraries(app PRIVATE left right)
