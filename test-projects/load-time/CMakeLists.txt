# Two sibling libraries share a device variable, and no link by Cuweld sees both.
cmake_minimum_required(VERSION 3.25)
project(load_time LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

set(TALLY ../common/tally.cu CACHE STRING "The source of add_to_tally")
cuweld_add_library(tally ${TALLY})
foreach(name IN ITEMS left right)
  cuweld_add_library(${name} SHARED ../common/adder.cu)
  target_compile_definitions(${name} PRIVATE ADDER=add_${name})
  target_link_libraries(${name} PRIVATE tally)
endforeach()

add_executable(opener opener.cpp)
target_link_libraries(opener PRIVATE ${CMAKE_DL_LIBS})

# Linked by name, so that it stays a program that Cuweld knows nothing of.
add_executable(foreign ../common/two-adders.cpp)
add_dependencies(foreign left right)
target_link_directories(foreign PRIVATE "${PROJECT_BINARY_DIR}/$<CONFIG>" "${PROJECT_BINARY_DIR}")
target_link_libraries(foreign PRIVATE -lleft -lright)
