# Writes a package's config file from config.cmake.in.

function(
  _cuweld_write_config
  file
  name
  namespace
  targets
  dependencies
)
  set(find_dependencies "")
  foreach(dependency IN LISTS dependencies)
    separate_arguments(words UNIX_COMMAND "${dependency}")
    list(JOIN words "]==] [==[" words)
    string(APPEND find_dependencies "find_dependency([==[${words}]==])\n")
  endforeach()
  set(exported "")
  foreach(target IN LISTS targets)
    set(export_name "$<TARGET_PROPERTY:${target},EXPORT_NAME>")
    string(APPEND exported " ${namespace}$<IF:$<BOOL:${export_name}>,${export_name},${target}>")
  endforeach()
  set(uses_cuda FALSE)
  if(CMAKE_CUDA_COMPILER)
    set(uses_cuda TRUE)
  endif()
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config.cmake.in" content)
  string(CONFIGURE "${content}" content @ONLY)
  file(GENERATE OUTPUT "${file}" CONTENT "${content}")
endfunction()
