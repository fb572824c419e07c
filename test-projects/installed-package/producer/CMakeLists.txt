# Two libraries, one of which only the other's device code uses, installed as a package.
cmake_minimum_required(VERSION 3.25)
project(Tally VERSION 1.2 LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(store ../../common/tally.cu)
cuweld_add_library(adder adder.cu)
target_sources(adder PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/tally.h)
target_link_libraries(adder PUBLIC store)

if(PLAIN_INSTALL)
  set_target_properties(adder PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS adder store EXPORT Tally LIBRARY DESTINATION lib FILE_SET HEADERS)
  install(EXPORT Tally FILE TallyConfig.cmake NAMESPACE Tally:: DESTINATION lib/cmake/Tally)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(adder PUBLIC Threads::Threads)
  cuweld_install_package(Tally TARGETS adder store DEPENDENCIES "Threads REQUIRED" HEADERS include)
endif()
