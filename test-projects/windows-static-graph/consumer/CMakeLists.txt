cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
find_package(graph REQUIRED)

cuweld_add_executable(app ../../common/two-adders.cpp)
target_link_libraries(app PRIVATE graph::left graph::right)

if(SECOND_COPY)
  cuweld_add_library(extra SHARED ../../common/oblong.cu)
  target_link_libraries(extra PRIVATE graph::tally)
  target_link_libraries(app PRIVATE extra)
endif()
