# The entry for FetchContent and add_subdirectory. Inside another project it only loads the modules.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include("${CMAKE_CURRENT_LIST_DIR}/cmake-modules/cuweld.cmake")
  return()
endif()

cmake_minimum_required(VERSION 3.25...4.4)
project(cuweld LANGUAGES NONE)
install(
  DIRECTORY cmake-modules/
  DESTINATION share/cmake/cuweld
  USE_SOURCE_PERMISSIONS
  PATTERN package.json EXCLUDE
)
