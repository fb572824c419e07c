# Each step of case.toml changes one thing, and the program has to print the new value.
cmake_minimum_required(VERSION 3.25)
project(stale_links LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

# This asks CMake not to relink a program when only a shared library has changed.
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(HUNDREDS 1 CACHE STRING "A compile flag of the library")

cuweld_add_library(digits digits.cu)
target_compile_definitions(digits PRIVATE HUNDREDS=${HUNDREDS})

file(GLOB extras CONFIGURE_DEPENDS extra-*.cu)
cuweld_add_executable(app main.cpp kernel.cu ${extras})
target_link_libraries(app PRIVATE digits)
