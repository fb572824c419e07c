# Reads the script's arguments into:
#   launcher, driver   the user's launchers, and the compiler that links
#   words              its arguments, response files expanded, each linker option a -Wl, of its own
#   output             the binary, as an absolute path
#   setting.<NAME>     the -DCUWELD_<NAME>= options from target/detail/launch.cmake

function(_cuweld_script_arguments out)
  set(arguments "")
  set(reading FALSE)
  # CMake 3.25 takes a lone -L for itself, even after "--"; the kernel still has it.
  file(STRINGS /proc/self/cmdline original ENCODING UTF-8)
  string(REGEX MATCHALL ";-L;[^;]+" folders "${original}")
  set(previous "")
  math(EXPR last "${CMAKE_ARGC} - 1")
  foreach(index RANGE ${last})
    set(word "${CMAKE_ARGV${index}}")
    if(
      word MATCHES "^[^-]"
      AND word IN_LIST folders
      AND NOT previous MATCHES "^-(L|B|Xlinker|-sysroot)$"
    )
      string(PREPEND word -L)
    endif()
    set(previous "${word}")
    if(NOT reading)
      string(COMPARE EQUAL "${word}" "--" reading)
    elseif(word MATCHES "^@(.+)" AND EXISTS "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}")
      file(READ "${CMAKE_MATCH_1}" text)
      string(REPLACE ";" "${semicolon}" text "${text}")
      separate_arguments(more UNIX_COMMAND "${text}")
      list(APPEND arguments ${more})
    else()
      _cuweld_protect("${word}" word)
      list(APPEND arguments "${word}")
    endif()
  endforeach()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

function(_cuweld_read_command_line)
  _cuweld_script_arguments(arguments)
  set(compilers ${CMAKE_CXX_COMPILER} ${CMAKE_C_COMPILER} ${CMAKE_Fortran_COMPILER})
  list(APPEND compilers ${CMAKE_CUDA_HOST_LINK_LAUNCHER} ${CMAKE_CUDA_COMPILER})
  set(launcher "")
  set(rest "${arguments}")
  list(POP_FRONT rest driver)
  while(DEFINED driver AND NOT driver IN_LIST compilers)
    list(APPEND launcher "${driver}")
    list(POP_FRONT rest driver)
  endwhile()
  if(NOT DEFINED driver)
    set(launcher "")
    set(rest "${arguments}")
    list(POP_FRONT rest driver)
  endif()

  set(words "")
  set(output "")
  string(REGEX REPLACE ";-Xlinker;([^;,]*)(;|$)" ";-Wl,\\1;" rest ";${rest}")
  string(REGEX REPLACE ";-Xlinker;([^;,]*)(;|$)" ";-Wl,\\1;" rest "${rest}")
  string(REGEX REPLACE ";(-L|-l|-o);" ";\\1" rest "${rest}")
  foreach(word IN ITEMS ${rest})
    if(word MATCHES "^-DCUWELD_([A-Z_]+)=(.*)")
      string(REPLACE "^" ";" values "${CMAKE_MATCH_2}")
      _cuweld_put(setting.${CMAKE_MATCH_1} ${setting.${CMAKE_MATCH_1}} ${values})
    elseif(word MATCHES "^-Wl,(.*,.*)")
      string(REPLACE "," ";-Wl," options "${CMAKE_MATCH_1}")
      list(APPEND words "-Wl,${options}")
    elseif(word MATCHES "^-o(.+)" AND NOT word STREQUAL "-openmp")
      set(output_word "${CMAKE_MATCH_1}")
      cmake_path(ABSOLUTE_PATH output_word NORMALIZE OUTPUT_VARIABLE output)
    else()
      list(APPEND words "${word}")
    endif()
  endforeach()
  # Some other step of the link rule, such as LINK_WHAT_YOU_USE: it runs as it came.
  if(NOT output OR NOT setting.TARGET)
    set(output "")
    set(words "${arguments}")
    set(launcher "")
    set(driver "")
  endif()
  return(
    PROPAGATE launcher driver words output output_word
  )
endfunction()

# GNU ld and gold read each library once, in order; one group around the line ends that.
function(_cuweld_group_libraries)
  set(libraries "${words}")
  list(FILTER libraries INCLUDE REGEX "^(-Wl,)?-l|\\.(a|so[.0-9]*)$")
  list(LENGTH libraries count)
  set(grouped FALSE)
  if(count GREATER 1)
    set(choice "${words}")
    list(FILTER choice INCLUDE REGEX "^(-fuse-ld=|--ld-path=|-B.|--target=|--sysroot=)")
    execute_process(COMMAND "${driver}" ${choice} -Wl,--version OUTPUT_VARIABLE linker ERROR_QUIET)
    if(linker MATCHES "^GNU (ld|gold)")
      set(grouped TRUE)
      list(FILTER words EXCLUDE REGEX "^-Wl,(--?(start|end)-group|-[()])$") # groups do not nest
    endif()
  endif()
  return(PROPAGATE words grouped)
endfunction()

# The whole command for <arguments>, through a response file where it is long.
function(_cuweld_link_command arguments file out)
  if(grouped)
    set(arguments -Wl,--start-group ${arguments} -Wl,--end-group)
  endif()
  string(LENGTH "${arguments}" length)
  if(length GREATER 100000)
    string(REGEX REPLACE "([ '\"\t])" "\\\\\\1" text "${arguments}")
    string(REPLACE ";" "\n" text "${text}")
    string(REPLACE "${semicolon}" ";" text "${text}")
    string(REPLACE "${backslash}" "\\\\" text "${text}")
    string(REPLACE "${open_bracket}" "[" text "${text}")
    string(REPLACE "${close_bracket}" "]" text "${text}")
    file(WRITE "${work}/arguments" "${text}\n")
    set(arguments "@${work}/arguments")
  endif()
  set(${out} "${driver}" ${arguments} -o "${file}" PARENT_SCOPE)
endfunction()

# Compiles generated code for the machine that the link line is for.
function(_cuweld_compile language source object)
  set(flags "${words}")
  list(
    FILTER flags
    INCLUDE
    REGEX "^(--target=|--sysroot=|--gcc-toolchain=|-B.|-m[a-z0-9]|-fcf-protection)"
  )
  set(
    compilers
    ${CMAKE_C_COMPILER}
    ${CMAKE_CXX_COMPILER}
    ${CMAKE_CUDA_HOST_LINK_LAUNCHER}
    ${CMAKE_CUDA_COMPILER}
    ${driver}
  )
  list(GET compilers 0 compiler)
  _cuweld_tool(ignored "${compiler}" ${flags} ${ARGN} -fPIC -w -x ${language} -c "${source}" -o "${object}")
endfunction()
