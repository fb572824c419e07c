# Uses the installed shared library without its package: by -l, and by dlopen.
cmake_minimum_required(VERSION 3.25)
project(by_hand LANGUAGES CXX)
find_path(prefix include/tally.h REQUIRED)

add_executable(linked ../host-only/main.cpp)
target_include_directories(linked PRIVATE "${prefix}/include")
target_link_directories(linked PRIVATE "${prefix}/lib")
target_link_libraries(linked PRIVATE -ladder)

add_executable(opened opened.cpp)
target_link_libraries(opened PRIVATE ${CMAKE_DL_LIBS})
