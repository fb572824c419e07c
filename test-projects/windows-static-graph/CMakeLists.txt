# Device calls and one variable across a diamond of static or object libraries, under a C++ program.
cmake_minimum_required(VERSION 3.25)
project(windows_static_graph LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

set(KIND STATIC CACHE STRING "STATIC or OBJECT")
cuweld_add_library(tally ${KIND} ../common/tally.cu)
foreach(side IN ITEMS left right)
  cuweld_add_library(${side} ${KIND} ../common/adder.cu)
  target_compile_definitions(${side} PRIVATE ADDER=add_${side})
  target_link_libraries(${side} PUBLIC tally)
endforeach()
target_compile_options(left PRIVATE ${LEFT_OPTIONS})

cuweld_add_executable(app ../common/two-adders.cpp)
target_link_libraries(app PRIVATE left right tally)
target_link_options(app PRIVATE ${APP_OPTIONS})
target_link_options(tally INTERFACE ${APP_OPTIONS})

install(TARGETS tally left right EXPORT targets)
install(EXPORT targets NAMESPACE graph:: FILE graph-config.cmake DESTINATION share/graph)
