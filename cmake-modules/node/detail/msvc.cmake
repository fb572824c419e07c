# Lets an addon call the program that loads it, whatever that is called. cmake-js supplies the list
# of Node's exports and a delay-load hook, and leaves the import library to the project.
function(_cuweld_import_node target)
  if(CMAKE_JS_NODELIB_DEF AND NOT EXISTS "${CMAKE_JS_NODELIB_TARGET}")
    execute_process(
      COMMAND
        "${CMAKE_AR}" "/def:${CMAKE_JS_NODELIB_DEF}" "/out:${CMAKE_JS_NODELIB_TARGET}"
        "/machine:${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}"
      OUTPUT_QUIET
      COMMAND_ERROR_IS_FATAL ANY
    )
  endif()
  set_property(TARGET "${target}" APPEND PROPERTY LINK_LIBRARIES delayimp)
  target_link_options("${target}" PRIVATE "$<HOST_LINK:LINKER:/DELAYLOAD:node.exe>")
endfunction()
