# Installs an archive of relocatable device code with CMake's own commands.
cmake_minimum_required(VERSION 3.25)
project(producer LANGUAGES CUDA)
include(../../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(kernels STATIC ../../common/answer.cu ../../common/oblong.cu)
install(TARGETS kernels EXPORT targets)
install(EXPORT targets NAMESPACE oblong:: FILE oblong-config.cmake DESTINATION share/oblong)
