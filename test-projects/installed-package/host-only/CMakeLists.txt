# A C++ project that knows neither CUDA nor Cuweld.
cmake_minimum_required(VERSION 3.25)
project(host_only LANGUAGES CXX)
find_package(Tally 1 REQUIRED)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE Tally::adder)
