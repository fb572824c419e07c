# An archive gives the device link the members that the program uses, and no others.
cmake_minimum_required(VERSION 3.25)
project(archive_members LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

# oblong.cu is wanted only by device code. Nothing wants unfinished.cu, which could not be linked.
cuweld_add_library(maths STATIC ../common/oblong.cu unfinished.cu)
cuweld_add_library(kernels STATIC ../common/answer.cu)

# Nothing refers to this one either, but WHOLE_ARCHIVE asks for it.
cuweld_add_library(extras STATIC self-registering.cu)

# kernels needs maths without saying so, and comes after it.
cuweld_add_executable(app main.cpp)
target_link_libraries(app PRIVATE maths kernels $<LINK_LIBRARY:WHOLE_ARCHIVE,extras>)
