# Writes what the link script needs to know of the project into the store, the folder of the build
# tree that also holds its cache.

set(_cuweld_store "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld")

# One file for each configuration: which target made each library file, and the toolkit.
function(_cuweld_write_project_settings managed)
  set(content "")

  foreach(target IN LISTS managed)
    get_property(count TARGET "${target}" PROPERTY _CUWELD_SOURCES)
    get_property(implicit TARGET "${target}" PROPERTY _CUWELD_IMPLICIT)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    if(NOT "${count}" STREQUAL "" AND type MATCHES "STATIC")
      string(APPEND content "set([==[target_of.$<TARGET_FILE:${target}>]==] ${target})\n")
    endif()
    if(implicit)
      string(APPEND content "set(implicit.${target} TRUE)\n")
    endif()
  endforeach()
  file(GENERATE OUTPUT "${_cuweld_store}/project-$<CONFIG>.cmake" CONTENT "${content}")

  # A directory without the CUDA language links with the toolkit of one that has it.
  foreach(target IN LISTS managed)
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_LOADED enabled)
    if(enabled)
      set_property(GLOBAL PROPERTY _CUWELD_CUDA_TARGET "${target}")
      # Links depend on this file, so that a toolkit updated in place repeats them.
      _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_TOOLKIT_ROOT root)
      _cuweld_variable("${target}" CMAKE_CUDA_COMPILER compiler)
      cmake_path(REPLACE_FILENAME compiler nvlink)
      foreach(nvlink IN ITEMS "${root}/bin/nvlink" "${compiler}")
        if(EXISTS "${nvlink}")
          set_property(GLOBAL PROPERTY _CUWELD_NVLINK "${nvlink}")
        endif()
      endforeach()
      break()
    endif()
  endforeach()
endfunction()

# The path of the settings file for the target's directory. It is named by its content, so that a
# change of toolkit or flags changes the link command.
function(_cuweld_directory_settings target out)
  get_property(directory TARGET "${target}" PROPERTY BINARY_DIR)
  get_property(file GLOBAL PROPERTY "_CUWELD_SETTINGS.${directory}")
  if(NOT file)
    get_property(cuda_target GLOBAL PROPERTY _CUWELD_CUDA_TARGET)
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_LOADED enabled)
    if(enabled OR NOT cuda_target)
      set(cuda_target "${target}")
    endif()
    _cuweld_configurations("${target}" configurations)
    list(TRANSFORM configurations TOUPPER)
    list(TRANSFORM configurations PREPEND CMAKE_CUDA_FLAGS_)
    get_property(version GLOBAL PROPERTY CUWELD_VERSION)
    set(content "set(cuweld_VERSION ${version})\n")
    foreach(
      name
      IN
      ITEMS
        CMAKE_C_COMPILER
        CMAKE_CXX_COMPILER
        CMAKE_Fortran_COMPILER
        CMAKE_CUDA_COMPILER
        CMAKE_CUDA_COMPILER_ID
        CMAKE_CUDA_COMPILER_VERSION
        CMAKE_CUDA_COMPILER_TOOLKIT_ROOT
        CMAKE_CUDA_HOST_COMPILER
        CMAKE_CUDA_HOST_LINK_LAUNCHER
        CMAKE_CUDA_FLAGS
        ${configurations}
        CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES
        CMAKE_AR
        CMAKE_NM
        CMAKE_OBJCOPY
        CMAKE_READELF
        CMAKE_STRIP
        CUDAToolkit_BIN_DIR
        CUDAToolkit_ROOT
        CUWELD_LINK_JOBS
    )
      _cuweld_variable("${target}" ${name} value)
      if(value STREQUAL "" OR (name MATCHES "^CMAKE_CUDA" AND NOT enabled))
        _cuweld_variable("${cuda_target}" ${name} value)
      endif()
      string(APPEND content "set(${name} [==[${value}]==])\n")
    endforeach()
    string(MD5 key "${content}")
    string(SUBSTRING "${key}" 0 12 key)
    set(file "${_cuweld_store}/settings-${key}.cmake")
    if(NOT EXISTS "${file}")
      file(WRITE "${file}" "${content}")
    endif()
    set_property(GLOBAL PROPERTY "_CUWELD_SETTINGS.${directory}" "${file}")
  endif()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()
