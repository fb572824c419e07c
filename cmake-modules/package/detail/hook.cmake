# Makes what the project installs usable without Cuweld, whichever install() commands it uses.

function(_cuweld_hook_install managed)
  get_property(cuda_target GLOBAL PROPERTY _CUWELD_CUDA_TARGET)
  if(NOT cuda_target)
    return()
  endif()
  _cuweld_directory_settings("${cuda_target}" settings)

  # Where the loader would not find the shared runtime, it goes beside the libraries that need it.
  set(bundle "${CUWELD_INSTALL_RUNTIME}")
  _cuweld_of_type("SHARED|MODULE" "${managed}" loadable)
  if(bundle STREQUAL "" AND loadable AND NOT CMAKE_CROSSCOMPILING)
    _cuweld_variable("${cuda_target}" CMAKE_CUDA_COMPILER_TOOLKIT_VERSION version)
    string(REGEX MATCH "^[0-9]+" major "${version}")
    execute_process(COMMAND /sbin/ldconfig -p OUTPUT_VARIABLE known ERROR_QUIET)
    if(NOT known MATCHES "libcudart\\.so\\.${major}")
      set(bundle ON)
    endif()
  endif()
  if(bundle AND loadable)
    set_property(TARGET ${loadable} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
  endif()

  set(link_archives ON)
  if(DEFINED CUWELD_INSTALL_DEVICE_LINK)
    set(link_archives "${CUWELD_INSTALL_DEVICE_LINK}")
  endif()
  set(names "")
  foreach(target IN LISTS managed)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    get_property(lto TARGET "${target}" PROPERTY _CUWELD_LTO)
    get_property(rdc TARGET "${target}" PROPERTY _CUWELD_RDC)
    if(
      (type MATCHES "STATIC" AND rdc AND link_archives)
      OR (bundle AND type MATCHES "SHARED|MODULE")
    )
      string(
        APPEND names
        "set([==[target_named.$<TARGET_FILE_NAME:${target}>]==] ${target} $<IF:${lto},AUTO,OFF>)\n"
      )
      if(type MATCHES "STATIC")
        string(APPEND names "list(APPEND built_archives [==[$<TARGET_FILE:${target}>]==])\n")
      endif()
    endif()
  endforeach()
  file(GENERATE OUTPUT "${_cuweld_store}/installed-$<CONFIG>.cmake" CONTENT "${names}")
  # Under the old behaviour of CMP0087 this code cannot hold $<CONFIG>.
  set(config "[==[${CMAKE_BUILD_TYPE}]==]")
  get_property(multi GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi)
    set(config "\${CMAKE_INSTALL_CONFIG_NAME}")
  endif()
  install(
    CODE
      "set(_cuweld_cmake [==[${CMAKE_COMMAND}]==])
      set(_cuweld_settings [==[${settings}]==])
      set(_cuweld_config ${config})
      include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/at-end.cmake]==])"
    ALL_COMPONENTS
  )
endfunction()
