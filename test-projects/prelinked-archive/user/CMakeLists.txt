# The vendor's device link is kept for programs that only call its host code, and replaced for one
# whose device code shares its variable.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
find_package(Vendor REQUIRED)

cuweld_add_library(own OBJECT ../../common/answer.cu ../../common/oblong.cu)
cuweld_add_executable(beside beside.cpp)
target_link_libraries(beside PRIVATE own vendor)

add_custom_command(
  OUTPUT merged.o
  COMMAND "${CMAKE_LINKER}" -r --whole-archive $<TARGET_FILE:vendor> -o merged.o
  VERBATIM
)
cuweld_add_executable(merged beside.cpp merged.o)
target_link_libraries(merged PRIVATE own)

cuweld_add_executable(sharing ../../common/two-adders.cpp ../../common/adder.cu)
target_compile_definitions(sharing PRIVATE ADDER=add_right)
target_link_libraries(sharing PRIVATE vendor)
