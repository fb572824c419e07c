# Each digit of the result reaches the program by another roundabout way.
cmake_minimum_required(VERSION 3.25)
project(tangled_graph LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

case_executable(app main.cu)
target_link_libraries(app PRIVATE parts::defined_later $<$<CONFIG:NoSuchConfig>:missing>)
add_subdirectory("more parts")

# A source that is added late, from another directory, and chosen by configuration.
target_sources(late PRIVATE ${PROJECT_SOURCE_DIR}/$<IF:$<CONFIG:Debug>,debug,optimised>.cu)
target_compile_definitions(app PRIVATE DEBUG_BUILD=$<CONFIG:Debug>)
