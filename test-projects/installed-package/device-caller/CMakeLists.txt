# Calls a device function of the package, and shares its device variable.
cmake_minimum_required(VERSION 3.25)
project(device_caller LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
find_package(Tally REQUIRED)

cuweld_add_executable(app main.cu)
target_link_libraries(app PRIVATE Tally::adder)
