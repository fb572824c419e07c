# Link lines as real projects have them: a response file, a lone -L, -Xlinker, a device link made by
# hand, a file without RDC, and a shared library that leaves a device function to its user.
cmake_minimum_required(VERSION 3.25)
project(odd_link_lines LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
set(CMAKE_NINJA_FORCE_RESPONSE_FILE ${RESPONSE_FILE})

cuweld_add_library(incomplete SHARED ../common/answer.cu)

cuweld_add_library(maths STATIC ../common/oblong.cu)
set(folder "${PROJECT_BINARY_DIR}/maths [é] (1)")
set_target_properties(maths PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "$<1:${folder}>")

cuweld_add_library(whole OBJECT whole.cu)
set_target_properties(whole PROPERTIES CUDA_SEPARABLE_COMPILATION OFF)

cuweld_add_library(parts OBJECT parts.cu)
list(TRANSFORM CMAKE_CUDA_HOST_COMPILER PREPEND -ccbin= OUTPUT_VARIABLE host)
add_custom_command(
  OUTPUT by-hand.o
  COMMAND
    "${CMAKE_CUDA_COMPILER}" ${host} -dlink -w -Xcompiler=-fPIC $<TARGET_OBJECTS:parts> -o by-hand.o
  DEPENDS parts $<TARGET_OBJECTS:parts>
  VERBATIM
)

cuweld_add_executable(app main.cpp by-hand.o)
add_dependencies(app maths)
target_link_options(app PRIVATE "SHELL:-L '${folder}'" "SHELL:-Xlinker -z -Xlinker now" -Wl,-S)
target_link_libraries(app PRIVATE -l:libmaths.a incomplete whole parts)
