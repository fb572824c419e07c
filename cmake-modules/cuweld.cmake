# Defines every public command. Loading changes nothing else in the project.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "Cuweld: expected CMake 3.25 or later, got ${CMAKE_VERSION}.")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/cuweld-version.cmake")
get_property(_cuweld_loaded GLOBAL PROPERTY CUWELD_VERSION)
if(_cuweld_loaded)
  return()
endif()
set_property(GLOBAL PROPERTY CUWELD_VERSION "${cuweld_VERSION}")

# A target keeps the policies of the function that made it, so these files keep the project's.
include("${CMAKE_CURRENT_LIST_DIR}/target/add-library.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/target/add-executable.cmake")

block(SCOPE_FOR POLICIES VARIABLES)
  cmake_policy(VERSION 3.25)
  include("${CMAKE_CURRENT_LIST_DIR}/target/detail/arguments.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/target/detail/manage.cmake")
  foreach(
    area
    IN
    ITEMS dll node package plugin test
  )
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${CMAKE_CURRENT_LIST_DIR}")
    file(GLOB commands "${pattern}/${area}/*.cmake")
    foreach(command IN LISTS commands)
      include("${command}")
    endforeach()
  endforeach()
endblock()
