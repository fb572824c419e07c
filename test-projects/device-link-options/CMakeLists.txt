# Options for the device link reach it, and those for the host link stay out.
cmake_minimum_required(VERSION 3.25)
project(device_link_options LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_executable(app ../common/main.cpp ../common/answer.cu ../common/oblong.cu)
target_link_options(app PRIVATE "$<DEVICE_LINK:SHELL:${DEVICE_OPTIONS}>" $<HOST_LINK:LINKER:-znow>)
