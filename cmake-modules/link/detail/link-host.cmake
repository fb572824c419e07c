# Runs the user's link command, with the registration code added.

set(strip_option "-s|-Wl,(-s|-x|--strip-all|--discard-all)")

function(_cuweld_link_host)
  _cuweld_uncovered_programs(registering)
  set(images "")
  foreach(program IN LISTS registering)
    list(APPEND images ${${program}.image})
  endforeach()
  set(strips "")
  set(kept_libraries "")
  if(registering)
    _cuweld_add_registration()
  endif()
  _cuweld_link_command("${words}" "${output_word}" command)
  _cuweld_run_command(${launcher} ${command})

  _cuweld_verify_link("${registering}")
  if(setting.HOSTS)
    _cuweld_verify_hosts()
  endif()
  if(strips MATCHES "-x|discard")
    _cuweld_tool(ignored "${CMAKE_STRIP}" --discard-all "${output}")
  endif()
  if(strips MATCHES "-s")
    _cuweld_tool(ignored "${CMAKE_STRIP}" "${output}")
  endif()

  if(words MATCHES "--dependency-file(=|;-Wl,)([^;]+)")
    _cuweld_mend_dependency_file("${CMAKE_MATCH_2}")
  endif()

  file(REMOVE_RECURSE "${work}")
  string(JOIN "\n" uses ${images} ${own_modules} ${lower_modules} ${copied_modules})
  file(WRITE "${work}/uses" "${uses}\n")
  return(PROPAGATE kept_libraries)
endfunction()

function(_cuweld_add_registration)
  list(LENGTH own_modules count)
  _cuweld_compile_registration("${work}/registration.o" ${count})

  # --as-needed sees no use of a library that only device code calls.
  foreach(key IN LISTS lower_modules)
    if(${key}.reached AND NOT key IN_LIST own_modules)
      list(APPEND kept_libraries "${${key}.via}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES kept_libraries)
  foreach(library IN LISTS kept_libraries)
    _cuweld_replace_input("${library}" "-Wl,--push-state,--no-as-needed;<word>;-Wl,--pop-state")
  endforeach()

  # The modules' constructors are found by their local symbols, so stripping comes afterwards.
  set(strips "${words}")
  list(FILTER strips INCLUDE REGEX "^(${strip_option})$")
  list(FILTER words EXCLUDE REGEX "^(${strip_option})$")

  list(TRANSFORM forced_ids PREPEND "-Wl,-u,__fatbinwrap" OUTPUT_VARIABLE options)
  if(linked_by_others) # a device link made by hand defines the same hooks; its are never called
    foreach(key IN LISTS own_modules)
      list(APPEND options "-Wl,--wrap=__cudaRegisterLinkedBinary${${key}.id}")
    endforeach()
  endif()
  set(words ${options} "${work}/registration.o" ${words} -ldl)
  return(PROPAGATE words strips kept_libraries)
endfunction()

# The linker lists the link's scratch files among the binary's dependencies, and GNU ld escapes no
# spaces. Either would make every build link again.
function(_cuweld_mend_dependency_file file)
  cmake_path(ABSOLUTE_PATH file)
  if(NOT EXISTS "${file}")
    return()
  endif()
  file(READ "${file}" text)
  string(REGEX REPLACE "\\\\([ #])" "\\1" text "${text}")
  string(REGEX MATCHALL "\n[^\n]+:\n" inputs "${text}") # every linker gives each a rule of its own
  list(TRANSFORM inputs REPLACE "^\n(.*):\n$" "\\1")
  list(FILTER inputs EXCLUDE REGEX "CMakeFiles/cuweld/work/")
  list(PREPEND inputs "${output_word}:")
  list(TRANSFORM inputs REPLACE "([ #])" "\\\\\\1")
  list(JOIN inputs " \\\n  " text)
  file(WRITE "${file}" "${text}\n")
endfunction()
