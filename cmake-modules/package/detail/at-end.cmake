# Included by the top directory's install script. Under the old behaviour of CMP0082 subdirectories
# install after it, so complete.cmake waits until the script sums up its manifest.

function(_cuweld_complete_install variable access)
  get_property(completed GLOBAL PROPERTY _CUWELD_COMPLETED)
  if(completed OR NOT access MATCHES "MODIFIED")
    return()
  endif()
  # The list of installed files can be longer than a command line.
  get_filename_component(store "${_cuweld_settings}" DIRECTORY)
  file(WRITE "${store}/installed-files" "${CMAKE_INSTALL_MANIFEST_FILES}")
  execute_process(
    COMMAND
      "${_cuweld_cmake}" "-DSETTINGS=${_cuweld_settings}" "-DCONFIG=${_cuweld_config}" -P
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/complete.cmake"
    COMMAND_ERROR_IS_FATAL ANY
  )
  file(READ "${store}/installed-files" files)
  string(REPLACE ";" "\n" files "${files}")
  set_property(GLOBAL PROPERTY _CUWELD_COMPLETED TRUE)
  set(${variable} "${files}" PARENT_SCOPE)
endfunction()

variable_watch(CMAKE_INSTALL_MANIFEST_CONTENT _cuweld_complete_install)
