# Three files in two archives, each with its own copy of a header's __constant__ variable.
cmake_minimum_required(VERSION 3.25)
project(header_variable LANGUAGES CUDA)

add_library(blur STATIC ../../worked-before/blur.cu)
add_library(kernels STATIC answer.cu sharpen.cu)
target_link_libraries(kernels PRIVATE blur)
install(TARGETS kernels blur EXPORT targets)
install(EXPORT targets NAMESPACE oblong:: FILE oblong-config.cmake DESTINATION share/oblong)
