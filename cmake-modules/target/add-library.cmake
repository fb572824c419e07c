#[=[
cuweld_add_library(<name> [STATIC | SHARED | MODULE | OBJECT | INTERFACE] [EXCLUDE_FROM_ALL] <source>...)
cuweld_add_library(<name> ALIAS <target>)
cuweld_add_library(<name> <type> IMPORTED [GLOBAL])

add_library, with the library's device functions and variables usable from every target that
links it. It makes one ordinary target, on which every CMake command works.
#]=]
function(cuweld_add_library name)
  _cuweld_check_signature(
    "cuweld_add_library(${name})"
    "STATIC;SHARED;MODULE;OBJECT;INTERFACE;UNKNOWN;ALIAS"
    "EXCLUDE_FROM_ALL;IMPORTED;GLOBAL"
    "${ARGN}"
  )
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/caller-policies.cmake" NO_POLICY_SCOPE)
  _cuweld_as_caller(add_library ${ARGV})
  _cuweld_manage("${name}")
endfunction()
