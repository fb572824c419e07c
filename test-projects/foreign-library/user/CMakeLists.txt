# The vendor's device functions can be copied; its device variable cannot.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
find_package(Vendor REQUIRED)

cuweld_add_executable(app ../../common/main.cpp ../../common/answer.cu)
target_link_libraries(app PRIVATE vendor)
if(USE_TALLY)
  target_sources(app PRIVATE ../../common/adder.cu)
  target_compile_definitions(app PRIVATE ADDER=add)
endif()
