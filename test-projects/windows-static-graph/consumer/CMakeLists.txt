cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX ${DEVICE_LANGUAGE})
find_package(cuweld REQUIRED)
find_package(graph REQUIRED)

cuweld_add_executable(app ../../common/two-adders.cpp)
target_link_libraries(app PRIVATE graph::left graph::right)
