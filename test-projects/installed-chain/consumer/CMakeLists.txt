cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
find_package(Chain REQUIRED)

add_executable(app ../../common/two-adders.cpp)
target_link_libraries(app PRIVATE Chain::left Chain::right)
