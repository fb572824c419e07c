cmake_minimum_required(VERSION 3.25)

option(MEND "Include cuweld-msvc-clang.cmake" ON)
if(MEND)
  include("${cuweld_DIR}/cuweld-msvc-clang.cmake")
endif()
set(LANGUAGES CXX CUDA CACHE STRING "The languages, in the order that they are enabled")
project(windows_msvc_clang ${LANGUAGES})

add_library(twice STATIC twice.cu)

add_library(square SHARED square.cu)
set_target_properties(square PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)

# CMake links this program by the rules for CUDA, as it has a CUDA source of its own.
add_executable(app main.cpp negate.cu)
target_link_libraries(app PRIVATE twice square)
