#[=[
cuweld_add_executable(<name> [WIN32] [MACOSX_BUNDLE] [EXCLUDE_FROM_ALL] <source>...)
cuweld_add_executable(<name> ALIAS <target>)
cuweld_add_executable(<name> IMPORTED [GLOBAL])

add_executable, with the device code of its sources and of all its libraries linked as one program.
#]=]
function(cuweld_add_executable name)
  _cuweld_check_signature(
    "cuweld_add_executable(${name})"
    "IMPORTED;ALIAS"
    "WIN32;MACOSX_BUNDLE;EXCLUDE_FROM_ALL;GLOBAL"
    "${ARGN}"
  )
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/caller-policies.cmake" NO_POLICY_SCOPE)
  _cuweld_as_caller(add_executable ${ARGV})
  _cuweld_manage("${name}")
endfunction()
