# Runs the user's link command, with the registration code added.

set(strip_option "-s|-Wl,(-s|-x|--strip-all|--discard-all)")

function(_cuweld_link_host)
  set(images "")
  set(registers FALSE)
  foreach(program IN LISTS programs)
    list(APPEND images ${${program}.image})
    if(NOT ${program}.cover)
      set(registers TRUE)
    endif()
  endforeach()
  set(strips "")
  set(kept_libraries "")
  if(registers)
    _cuweld_add_registration()
  endif()
  if(scratch_inputs)
    _cuweld_tool(ignored touch -t 198001020000 ${scratch_inputs})
  endif()
  _cuweld_link_command("${words}" "${output_word}" command)
  _cuweld_run_command(${launcher} ${command})

  _cuweld_verify_link(${registers})
  if(setting.HOSTS)
    _cuweld_verify_hosts()
  endif()
  if(strips MATCHES "-x|discard")
    _cuweld_tool(ignored "${CMAKE_STRIP}" --discard-all "${output}")
  endif()
  if(strips MATCHES "-s")
    _cuweld_tool(ignored "${CMAKE_STRIP}" "${output}")
  endif()

  # The linker's dependency file names the scratch inputs, so those stay.
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${work}")
  file(
    GLOB scratch
    "${pattern}/trial*"
    "${pattern}/carrier-*"
    "${pattern}/sm_*"
    "${pattern}/*.cubin*"
    "${pattern}/symbols"
  )
  string(JOIN "\n" uses ${images} ${own_modules} ${lower_modules} ${copied_modules})
  file(REMOVE ${scratch} "${work}/arguments" "${work}/module")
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
  _cuweld_as_link_input("${work}/registration.o" object)
  set(words ${options} "${object}" ${words} -ldl)
  return(PROPAGATE words strips kept_libraries)
endfunction()
