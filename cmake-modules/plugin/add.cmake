#[=[
cuweld_add_plugin(<name> SOURCES <source>... HOSTS <executable>...
                  [LINK_INTO_HOSTS <bool>] [PRIVATE_DEVICE_VARIABLES <variable>...])

Makes two targets from one compilation:

  <name>         a static library. Give it the plugin's flags and dependencies.
  <name>_module  a module for the hosts to load. It leaves out every object that they already
                 hold, so that nothing registers twice, and is built after them.

LINK_INTO_HOSTS links all of <name> into each host, self-registration included. The module then
holds nothing, and loading it does no harm.

A device variable that the module and a host would each hold a copy of stops the build, unless
PRIVATE_DEVICE_VARIABLES names it.
#]=]
function(cuweld_add_plugin name)
  cmake_parse_arguments(
    PARSE_ARGV
    1
    arg
    ""
    LINK_INTO_HOSTS
    "SOURCES;HOSTS;PRIVATE_DEVICE_VARIABLES"
  )
  set(call "cuweld_add_plugin(${name})")
  _cuweld_check_arguments("${call}" REQUIRED SOURCES HOSTS)
  string(TOUPPER "${arg_LINK_INTO_HOSTS}" linked_in)
  if(NOT linked_in MATCHES "^(ON|OFF|TRUE|FALSE|YES|NO|Y|N|1|0|)$")
    message(FATAL_ERROR "${call}: LINK_INTO_HOSTS: expected ON or OFF, got ${arg_LINK_INTO_HOSTS}.")
  endif()

  include(
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../target/detail/caller-policies.cmake"
    NO_POLICY_SCOPE
  )
  cuweld_add_library("${name}" STATIC ${arg_SOURCES})
  cuweld_add_library("${name}_module" MODULE "$<TARGET_OBJECTS:${name}>")
  set_property(TARGET "${name}_module" APPEND PROPERTY LINK_LIBRARIES "${name}")
  set_target_properties(
    "${name}_module"
    PROPERTIES
      _CUWELD_HOSTS "${arg_HOSTS}"
      _CUWELD_LINKED_IN "${linked_in}"
      CUWELD_PRIVATE_DEVICE_VARIABLES "${arg_PRIVATE_DEVICE_VARIABLES}"
  )
  set_property(GLOBAL APPEND PROPERTY _CUWELD_PLUGINS "${name}")
endfunction()
