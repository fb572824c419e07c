# One archive goes into two shared libraries, which must see one copy of its device variable.
cmake_minimum_required(VERSION 3.25)
project(shared_diamond LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(tally STATIC ../common/tally.cu)
case_executable(app ../common/two-adders.cpp)
foreach(name IN ITEMS left right)
  case_library(${name} SHARED ../common/adder.cu)
  target_compile_definitions(${name} PRIVATE ADDER=add_${name})
  target_link_libraries(${name} PRIVATE tally)
  target_link_libraries(app PRIVATE ${name})
endforeach()
