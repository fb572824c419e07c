# C++ program -> CUDA shared -> CUDA shared -> C++ archive, which nobody made position-independent.
cmake_minimum_required(VERSION 3.25)
project(shared_chain LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

case_library(settings STATIC settings.cpp)
case_library(inner SHARED inner.cu)
case_library(outer SHARED outer.cu)
target_link_libraries(inner PRIVATE settings)
target_link_libraries(outer PRIVATE inner)

case_executable(app ../common/main.cpp)
target_link_libraries(app PRIVATE outer)

# The lower library comes first in load order.
case_executable(reversed ../common/main.cpp)
target_link_options(reversed PRIVATE LINKER:--no-as-needed)
target_link_libraries(reversed PRIVATE $<TARGET_FILE:inner> outer)
