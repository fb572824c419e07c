# One file, built into two archives with different flags, is two modules.
cmake_minimum_required(VERSION 3.25)
project(same_source_twice LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_executable(app ../common/two-adders.cpp ../common/tally.cu)
foreach(name IN ITEMS left right)
  cuweld_add_library(${name} STATIC ../common/adder.cu)
  target_compile_definitions(${name} PRIVATE ADDER=add_${name})
  target_link_libraries(app PRIVATE ${name})
endforeach()
