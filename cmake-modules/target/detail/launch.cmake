# Puts link/detail/run.cmake in front of a binary's link command. The target's settings travel as
# -DCUWELD_<name>= link options: CMake evaluates and quotes them, and relinks when they change.

cmake_path(
  SET _cuweld_link_script
  NORMALIZE
  "${CMAKE_CURRENT_LIST_DIR}/../../link/detail/run.cmake"
)

# <inner>: another shared library or module of the project links this one.
function(_cuweld_take_over_link target inner)
  get_property(type TARGET "${target}" PROPERTY TYPE)
  get_property(mode TARGET "${target}" PROPERTY _CUWELD_MODE)
  get_property(lto TARGET "${target}" PROPERTY _CUWELD_LTO)
  get_property(users GLOBAL PROPERTY _CUWELD_USERS.${target})
  set(settings "TARGET=${target}" "TYPE=${type}" "CONFIG=$<CONFIG>")
  if(inner AND mode STREQUAL "AUTO")
    list(APPEND settings "LTO=$<IF:${lto},INNER,OFF>")
  else()
    list(APPEND settings "LTO=$<IF:${lto},${mode},OFF>")
  endif()
  if(users)
    list(APPEND settings "HAS_USERS=1")
  endif()

  # A binary without device code of its own follows its libraries, unless it was singled out.
  get_property(architectures TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
  _cuweld_variable("${target}" CMAKE_CUDA_ARCHITECTURES default)
  _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_ID compiler)
  if(architectures AND compiler AND NOT architectures STREQUAL default)
    _cuweld_codes("${target}" codes)
    list(JOIN codes "^" codes)
    list(APPEND settings "CODES=${codes}")
  endif()

  get_property(runtime TARGET "${target}" PROPERTY CUDA_RUNTIME_LIBRARY)
  get_property(private TARGET "${target}" PROPERTY CUWELD_PRIVATE_DEVICE_VARIABLES)
  get_property(extra TARGET "${target}" PROPERTY _CUWELD_LINK_SETTINGS)
  if(runtime)
    list(APPEND settings "RUNTIME=$<UPPER_CASE:${runtime}>")
  endif()
  if(NOT "${private}" STREQUAL "")
    list(JOIN private "^" private)
    list(APPEND settings "PRIVATE=${private}")
  endif()
  list(APPEND settings ${extra})
  list(TRANSFORM settings PREPEND "-DCUWELD_")
  set_property(TARGET "${target}" APPEND PROPERTY LINK_OPTIONS ${settings})

  _cuweld_directory_settings("${target}" file)
  _cuweld_user_launcher("${target}" theirs)
  set_target_properties(
    "${target}"
    PROPERTIES
      RULE_LAUNCH_LINK
        "\"${CMAKE_COMMAND}\" \"-DSETTINGS=${file}\" -P \"${_cuweld_link_script}\" -- ${theirs}"
      LINK_DEPENDS_NO_SHARED
        OFF # a library's device code is copied into the binaries above it
  )
  get_property(nvlink GLOBAL PROPERTY _CUWELD_NVLINK)
  set_property(TARGET "${target}" APPEND PROPERTY LINK_DEPENDS ${nvlink})
  # The link puts the shared CUDA runtime in this folder. CMake drops a build RPATH on install.
  get_property(cuda_target GLOBAL PROPERTY _CUWELD_CUDA_TARGET)
  get_property(libraries TARGET "${target}" PROPERTY LINK_LIBRARIES)
  if(cuda_target OR libraries MATCHES "::|/")
    set_property(TARGET "${target}" APPEND PROPERTY BUILD_RPATH "${_cuweld_store}/runtime")
  endif()
endfunction()

# The launcher that CMake would have used: the target's, else its directory's, else the global one.
function(_cuweld_user_launcher target out)
  get_property(launcher TARGET "${target}" PROPERTY RULE_LAUNCH_LINK)
  get_property(directory TARGET "${target}" PROPERTY SOURCE_DIR)
  while(NOT launcher AND directory)
    get_property(launcher DIRECTORY "${directory}" PROPERTY RULE_LAUNCH_LINK)
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if(NOT launcher)
    get_property(launcher GLOBAL PROPERTY RULE_LAUNCH_LINK)
  endif()
  if(launcher MATCHES "^[A-Za-z_][A-Za-z0-9_]*=")
    string(PREPEND launcher "env ")
  endif()
  set(${out} "${launcher}" PARENT_SCOPE)
endfunction()
