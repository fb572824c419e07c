# A self-registering archive is in both a program and its plugin. `cuweld check` has to notice.
cmake_minimum_required(VERSION 3.25)
project(plugin_registered_twice LANGUAGES CXX)

add_library(codec STATIC codec.cpp)
add_library(plugin MODULE plugin.cpp)
add_executable(app main.cpp)
set_property(TARGET codec PROPERTY POSITION_INDEPENDENT_CODE ON)
set_property(TARGET app PROPERTY ENABLE_EXPORTS ON)
target_link_libraries(plugin PRIVATE codec)
target_link_libraries(app PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,codec> ${CMAKE_DL_LIBS})
