include_guard(GLOBAL)

# Stops the configure or the build. The arguments are joined into the message.
function(_cuweld_dll_fail)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  list(JOIN arg_UNPARSED_ARGUMENTS "" text)
  message(FATAL_ERROR "cuweld_import_dll: ${text}")
endfunction()
