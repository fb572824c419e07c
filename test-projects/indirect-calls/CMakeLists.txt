# Optimised code that still calls through a pointer is assembled in another way than the rest. It keeps
# its static kernel and variables, and may call a function that wants more registers than a kernel has.
cmake_minimum_required(VERSION 3.25)
project(indirect_calls LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(steps steps.cu)
cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE steps)
