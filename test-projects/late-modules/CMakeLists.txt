# Modules, like Python extensions, whose kernels use the variables of a shared library. Each is opened
# after those variables are in use.
cmake_minimum_required(VERSION 3.25)
project(late_modules LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)
find_package(Threads REQUIRED)

case_library(core SHARED core.cu)
case_library(left MODULE side.cu second.cu)
if(THROUGH_LIBRARY)
  case_library(middle SHARED side.cu second.cu)
  case_library(right MODULE entry.cpp)
  target_link_libraries(middle PRIVATE core)
  target_link_libraries(right PRIVATE middle)
else()
  case_library(right MODULE side.cu second.cu entry.cpp)
  target_link_libraries(right PRIVATE core)
endif()
target_sources(left PRIVATE entry.cpp)
target_link_libraries(left PRIVATE core)
target_compile_definitions(left PRIVATE own_factor=left_factor)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
