# Each variant makes one wrong call, which has to stop the configure and be named.
cmake_minimum_required(VERSION 3.25)
project(bad_arguments LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

set(source ../common/oblong.cu)
cmake_language(EVAL CODE "${CALL}")
if(LTO_PROPERTY)
  set_property(TARGET maths PROPERTY CUWELD_DEVICE_LTO ${LTO_PROPERTY})
endif()
