# Running tools, and stopping.

# Stand-ins for the characters that a CMake list cannot hold.
string(ASCII 1 semicolon)
string(ASCII 2 backslash)
string(ASCII 3 open_bracket)
string(ASCII 4 close_bracket)

function(_cuweld_put name)
  set(${name} "${ARGN}" CACHE INTERNAL "")
endfunction()

# Stops the link. A binary that failed a check must not look up to date.
function(_cuweld_stop)
  set(text "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    string(APPEND text "${ARGV${index}}")
  endforeach()
  if(output)
    file(REMOVE "${output}" "${output}.cuweld.json")
  endif()
  message(NOTICE "Cuweld: error: ${setting.TARGET}: ${text}")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.29)
    cmake_language(EXIT 1)
  endif()
  message(FATAL_ERROR "Cuweld could not link ${setting.TARGET}.")
endfunction()

function(_cuweld_protect word out)
  string(REPLACE ";" "${semicolon}" word "${word}")
  string(REPLACE "\\" "${backslash}" word "${word}")
  if(word MATCHES "[][]" AND NOT word MATCHES "^[^][]*(\\[[^][]*\\][^][]*)*$")
    string(REPLACE "[" "${open_bracket}" word "${word}")
    string(REPLACE "]" "${close_bracket}" word "${word}")
  endif()
  set(${out} "${word}" PARENT_SCOPE)
endfunction()

# "COMMAND <words>" as CMake source, each word literal.
function(_cuweld_spell_command out)
  list(JOIN ARGN "]====] [====[" code)
  string(REPLACE "${semicolon}" ";" code "${code}")
  string(REPLACE "${backslash}" "\\" code "${code}")
  string(REPLACE "${open_bracket}" "[" code "${code}")
  string(REPLACE "${close_bracket}" "]" code "${code}")
  set(${out} "COMMAND [====[${code}]====]" PARENT_SCOPE)
endfunction()

# Runs a command with its output shown.
function(_cuweld_run_command)
  _cuweld_spell_command(command ${ARGN})
  cmake_language(EVAL CODE "execute_process(${command} RESULT_VARIABLE result)")
  if(NOT result EQUAL 0)
    _cuweld_stop("${ARGV0} failed (${result}).")
  endif()
endfunction()

# Runs a tool that is expected to work, and returns what it prints.
function(_cuweld_tool out)
  _cuweld_tool_in("${CMAKE_CURRENT_BINARY_DIR}" text ${ARGN})
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(_cuweld_tool_in folder out)
  _cuweld_spell_command(command ${ARGN})
  string(APPEND command [[ WORKING_DIRECTORY "${folder}"]])
  cmake_language(
    EVAL CODE
      "execute_process(${command} RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE errors)"
  )
  if(NOT result EQUAL 0)
    _cuweld_stop("${ARGV2} failed (${result}):\n${errors}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Adds a command to the list <queue> of the calling function.
function(_cuweld_queue queue)
  list(LENGTH ${queue} index)
  _cuweld_spell_command(command ${ARGN})
  set(${queue}.${index} "${command}" PARENT_SCOPE)
  set(${queue} ${${queue}} ${index} PARENT_SCOPE)
endfunction()

# Runs the queue, <width> commands at a time, and empties it. Sets `failed` and `messages`.
# The commands of one execute_process run side by side; these print only to standard error.
function(_cuweld_run_queue queue width)
  set(failed FALSE)
  set(messages "")
  set(waiting "${${queue}}")
  while(NOT waiting STREQUAL "" AND NOT failed)
    set(commands "")
    foreach(slot RANGE 1 ${width})
      list(POP_FRONT waiting index)
      if(DEFINED index)
        string(APPEND commands " ${${queue}.${index}}")
      endif()
    endforeach()
    cmake_language(
      EVAL CODE
        "execute_process(${commands} RESULTS_VARIABLE results OUTPUT_VARIABLE text ERROR_VARIABLE text)"
    )
    string(APPEND messages "${text}")
    if(NOT results MATCHES "^[0;]*$")
      set(failed TRUE)
    endif()
  endwhile()
  set(${queue} "")
  return(PROPAGATE failed messages ${queue})
endfunction()
