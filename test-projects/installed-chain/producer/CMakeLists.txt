# Three archives share a variable, and so an image. The lowest stores it for all.
cmake_minimum_required(VERSION 3.25)
project(chain LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(tally STATIC ../../common/tally.cu)
foreach(name IN ITEMS left right)
  cuweld_add_library(${name} STATIC ../../common/adder.cu)
  target_compile_definitions(${name} PRIVATE ADDER=add_${name})
  target_link_libraries(${name} PRIVATE tally)
endforeach()
set(CMAKE_INSTALL_LIBDIR lib)
cuweld_install_package(Chain TARGETS left right tally)
