# A dependency hands out host linker inputs as link options. The device link must not get them.
cmake_minimum_required(VERSION 3.25)
project(host_link_options LANGUAGES CXX CUDA)
include(../common/adopted-or-wrapped.cmake)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
case_library(logging SHARED logging.cpp)
case_library(options INTERFACE)
target_link_options(
  options
  INTERFACE $<TARGET_FILE:logging> -lm -pthread -rdynamic -Wl,-z,now
)

case_executable(app ../common/main.cpp ../common/answer.cu ../common/oblong.cu)
add_dependencies(app logging)
set_property(TARGET app PROPERTY BUILD_RPATH $<TARGET_FILE_DIR:logging>)
target_link_libraries(app PRIVATE options)
