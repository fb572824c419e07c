# Host access to device variables, virtual calls, function pointers and templates, across libraries.
cmake_minimum_required(VERSION 3.25)
project(across_libraries LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(shapes SHARED shapes.cu)
cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE shapes)
