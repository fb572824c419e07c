# LTO cannot mix fast maths, register caps and -G. Each library still keeps its own meaning.
cmake_minimum_required(VERSION 3.25)
project(mixed_compile_flags LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

foreach(name IN ITEMS precise fast debugged)
  cuweld_add_library(${name} multiply.cu)
  target_compile_definitions(${name} PRIVATE NAME=multiply_${name})
endforeach()
cuweld_add_library(capped capped.cu)
cuweld_add_executable(app main.cu)

target_compile_options(fast PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math>)
add_library(debugging INTERFACE)
target_compile_options(debugging INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-G>)
target_link_libraries(debugged PRIVATE debugging)
target_compile_options(capped PRIVATE -maxrregcount=32)
target_link_libraries(app PRIVATE precise fast debugged capped)
