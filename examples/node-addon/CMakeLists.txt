cmake_minimum_required(VERSION 3.25)
project(routes LANGUAGES CXX CUDA)
set(CMAKE_CXX_STANDARD 17)

# Node knows where the package manager has put the modules.
execute_process(
  COMMAND node --print "path.dirname(require.resolve('@cuweld/cmake/package.json'))"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  OUTPUT_VARIABLE cuweld_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY
)
find_package(cuweld REQUIRED)

cuweld_add_library(units STATIC native/units.cu)
cuweld_add_library(route STATIC native/route.cu)
target_link_libraries(route PUBLIC units)

# Two addons over the same libraries. Each has its own copy of the unit.
foreach(addon metric imperial)
  cuweld_add_node_addon(${addon} native/addon.cpp)
  target_link_libraries(${addon} PRIVATE route)
endforeach()
