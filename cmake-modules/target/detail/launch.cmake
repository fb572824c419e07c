# Puts link/link.cmake in front of the link commands of binaries, and link/archive.cmake in place of the
# device link of an archive that asks for one. A target's settings are words of that launcher; those
# that may hold generator expressions travel as -DCUWELD_LINK_<name>= link options.

# <targets> are a class with <traits>: see rdc.cmake.
function(_cuweld_take_over_links targets traits)
  list(GET targets 0 target)
  list(GET traits 0 type)
  get_property(resolves TARGET "${target}" PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS)
  get_property(mode TARGET "${target}" PROPERTY CUWELD_DEVICE_LTO)
  _cuweld_lto_mode("${target}" "${mode}" mode ignored)
  set(driver link)
  set(settings type=${type} lto=${mode})
  if(type MATCHES "STATIC|OBJECT")
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_ID compiler)
    if(
      NOT resolves
      OR NOT type MATCHES "STATIC"
      OR NOT compiler STREQUAL "NVIDIA"
      OR NOT "rdc" IN_LIST traits
    )
      return()
    endif()
    set(driver archive)
  else()
    _cuweld_set_link_properties("${targets}" "${traits}" more)
    list(APPEND settings ${more})
  endif()

  _cuweld_link_settings("${target}" file)
  set(
    launcher
    /bin/sh
    "${_cuweld_modules}/link/launch.sh"
    "${CMAKE_COMMAND}"
    ${driver}
    "${file}"
  )
  set(is_in_build_file FALSE)
  if(CMAKE_GENERATOR MATCHES "Ninja")
    set(is_in_build_file TRUE)
  endif()
  _cuweld_rule_text("${launcher}" ${is_in_build_file} launcher)
  _cuweld_user_launcher("${target}" RULE_LAUNCH_LINK theirs)
  list(JOIN settings , settings)
  foreach(each IN LISTS targets)
    set_property(
      TARGET "${each}"
      PROPERTY RULE_LAUNCH_LINK "${launcher} target=${each},${settings} ${theirs}"
    )
  endforeach()
endfunction()

# Returns the launcher's settings for a class of binaries.
function(_cuweld_set_link_properties targets traits out)
  list(GET targets 0 target)
  set(settings "")
  set(names rdc one linked)
  set(meanings asks is_wrapped has_users)
  foreach(name meaning IN ZIP_LISTS names meanings)
    if(name IN_LIST traits)
      list(APPEND settings ${meaning}=1)
    endif()
  endforeach()
  get_property(resolves TARGET "${target}" PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS)
  if(NOT "${resolves}" STREQUAL "" AND NOT resolves)
    list(APPEND settings resolves=OFF)
  endif()
  get_property(sealed TARGET "${target}" PROPERTY CUWELD_SEALED)
  if("${sealed}" STREQUAL "" AND NOT traits MATCHES "SHARED")
    _cuweld_variable("${target}" CUWELD_SEALED sealed)
  endif()
  if(sealed)
    list(APPEND settings sealed=ON)
  elseif(NOT "${sealed}" STREQUAL "")
    list(APPEND settings sealed=OFF)
  endif()
  get_property(exports TARGET "${target}" PROPERTY ENABLE_EXPORTS)
  get_property(has_modules GLOBAL PROPERTY _CUWELD_HAS_MODULES)
  if(exports AND has_modules AND traits MATCHES "EXECUTABLE")
    list(APPEND settings has_modules=1)
  endif()
  get_property(skips_rpath TARGET "${target}" PROPERTY SKIP_BUILD_RPATH)
  if(skips_rpath OR CMAKE_SKIP_RPATH)
    list(APPEND settings skips_rpath=1)
  endif()
  # A binary without device code of its own follows its libraries, unless it was singled out.
  get_property(architectures TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
  _cuweld_variable("${target}" CMAKE_CUDA_ARCHITECTURES default)
  _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_ID compiler)
  if(architectures AND NOT compiler STREQUAL "" AND NOT architectures STREQUAL default)
    _cuweld_codes("${target}" codes)
    list(JOIN codes ^ codes)
    list(APPEND settings "codes=${codes}")
  endif()
  set(${out} "${settings}" PARENT_SCOPE)

  _cuweld_forward_own_device_options("${targets}")
  get_property(options TARGET "${target}" PROPERTY _CUWELD_LINK_SETTINGS)
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  get_property(runtime TARGET "${target}" PROPERTY CUDA_RUNTIME_LIBRARY)
  get_property(private TARGET "${target}" PROPERTY CUWELD_PRIVATE_DEVICE_VARIABLES)
  if(is_multi_config)
    list(APPEND options "-DCUWELD_LINK_CONFIG=$<CONFIG>")
  endif()
  if(NOT "${runtime}" STREQUAL "")
    list(APPEND options "-DCUWELD_LINK_RUNTIME=$<UPPER_CASE:${runtime}>")
  endif()
  if(NOT "${private}" STREQUAL "")
    list(JOIN private ^ private)
    list(APPEND options "-DCUWELD_LINK_PRIVATE=${private}")
  endif()
  set_property(TARGET ${targets} APPEND PROPERTY LINK_OPTIONS ${options})
  set_target_properties(${targets} PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS OFF _CUWELD_LINKS TRUE)

  get_property(has_rdc GLOBAL PROPERTY _CUWELD_EXPECTS_RDC)
  if(has_rdc)
    get_property(tools GLOBAL PROPERTY _CUWELD_TOOLS)
    set_property(TARGET ${targets} APPEND PROPERTY LINK_DEPENDS ${tools})
    _cuweld_depend_on_shared_libraries("${targets}")
  endif()
  # The link puts the shared CUDA runtime in this folder. CMake drops a build RPATH on install.
  get_property(may_share GLOBAL PROPERTY _CUWELD_MAY_SHARE)
  if(may_share AND "rdc" IN_LIST traits AND NOT "${runtime}" STREQUAL "Static")
    set_property(TARGET ${targets} APPEND PROPERTY BUILD_RPATH "${_cuweld_store}/runtime")
  endif()
endfunction()

# A library's device code is copied into the binaries above it.
function(_cuweld_depend_on_shared_libraries targets)
  list(GET targets 0 target)
  get_property(is_declined TARGET "${target}" PROPERTY LINK_DEPENDS_NO_SHARED)
  get_property(is_said GLOBAL PROPERTY _CUWELD_DEPENDS_ON_SHARED)
  if(is_declined)
    set_property(TARGET ${targets} PROPERTY LINK_DEPENDS_NO_SHARED OFF)
    set_property(GLOBAL PROPERTY _CUWELD_DEPENDS_ON_SHARED TRUE)
    if(NOT is_said)
      message(
        STATUS
        "Cuweld: LINK_DEPENDS_NO_SHARED cannot hold with RDC, since a binary copies its libraries' device code"
      )
    endif()
  endif()
endfunction()

# <words> for a RULE_LAUNCH_* property, which CMake pastes as it is: into a shell command, and maybe into
# a build file, where $ has a meaning too.
function(_cuweld_rule_text words is_in_build_file out)
  string(REPLACE "'" "'\\''" words "${words}")
  list(TRANSFORM words REPLACE "^.*[^-A-Za-z0-9_./+].*$" "'\\0'")
  list(JOIN words " " text)
  if(is_in_build_file)
    string(REPLACE "$" "$$" text "${text}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# The launcher that CMake would have used: the target's, else its directory's, else the global one.
function(_cuweld_user_launcher target property out)
  get_property(launcher TARGET "${target}" PROPERTY ${property})
  get_property(directory TARGET "${target}" PROPERTY BINARY_DIR)
  while("${launcher}" STREQUAL "" AND NOT "${directory}" STREQUAL "")
    get_property(launcher DIRECTORY "${directory}" PROPERTY ${property})
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if("${launcher}" STREQUAL "")
    get_property(launcher GLOBAL PROPERTY ${property})
  endif()
  if(launcher MATCHES "^[A-Za-z_][A-Za-z0-9_]*=")
    string(PREPEND launcher "env ")
  endif()
  set(${out} "${launcher}" PARENT_SCOPE)
endfunction()
