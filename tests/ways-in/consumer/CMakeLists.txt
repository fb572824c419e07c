cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CUDA)

include(way-in.cmake)

cuweld_add_library(maths SHARED maths.cu)
cuweld_add_executable(app app.cu)
target_link_libraries(app PRIVATE maths)
