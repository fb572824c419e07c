# Libraries are listed before those that need them, and nobody declares the dependency.
cmake_minimum_required(VERSION 3.25)
project(link_order LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

add_link_options(-fuse-ld=${LINKER} LINKER:--as-needed)

# Link number n of a chain calls link n + 1. Each is an archive member of its own.
foreach(link RANGE 7)
  math(EXPR next "${link} + 1")
  configure_file(chain.cpp.in chain${link}.cpp)
endforeach()

# The shape of LLVM's Polly: an archive needs a library that came earlier on the line.
case_library(polly STATIC chain6.cpp)
foreach(kind IN ITEMS SHARED STATIC)
  string(TOLOWER ${kind} name)
  case_library(target_${name} ${kind} chain7.cpp)
  case_executable(tool_${name} main.cpp)
  target_compile_definitions(tool_${name} PRIVATE FIRST=chain6 LENGTH=2)
  target_link_libraries(tool_${name} PRIVATE target_${name} polly)
endforeach()

# CMake repeats a declared cycle twice. This one needs four passes.
case_library(even STATIC chain0.cpp chain2.cpp chain4.cpp chain6.cpp)
case_library(odd STATIC chain1.cpp chain3.cpp chain5.cpp chain7.cpp)
case_executable(cycle main.cpp)
target_compile_definitions(cycle PRIVATE FIRST=chain0 LENGTH=8)
target_link_libraries(even PRIVATE odd)
target_link_libraries(odd PRIVATE even)
target_link_libraries(cycle PRIVATE even)
