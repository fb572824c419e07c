# The user's link command, with the registration code added, and the steps that follow it.
#
# Reads   link.launcher, .compiler, .output, .work; unit and library records; items_of.<file>
#         setting.strip
# Writes  no record

set(STRIP_ITEM "^(option:-s|ld-option:(-s|-x|--strip-all|--discard-all))$")

# The items that make the link take the archive members of <units>.
function(_cuweld_force_items units out)
  _cuweld_collect("${units}" symbol symbols)
  list(TRANSFORM symbols PREPEND "ld-option:--undefined=__fatbinwrap")
  set(${out} "${symbols}" PARENT_SCOPE)
endfunction()

# <items> with the registration object. <covered> are the units for which a device link made by hand
# defines hooks too, which must never be called; <kept> are files that --as-needed must not drop.
function(
  _cuweld_add_registration
  items
  object
  covered
  kept
  out
)
  _cuweld_collect("${covered}" symbol symbols)
  list(TRANSFORM symbols PREPEND "ld-option:--wrap=__cudaRegisterLinkedBinary")
  # The units' constructors are found by their local symbols, so stripping comes afterwards.
  list(FILTER items EXCLUDE REGEX "${STRIP_ITEM}")
  list(PREPEND items ${symbols} "file:${object}")
  foreach(file IN LISTS kept)
    set(names ${items_of.${file}} "file:${file}")
    list(GET names 0 name)
    set(needed ld-option:--push-state ld-option:--no-as-needed "${name}" ld-option:--pop-state)
    if(name IN_LIST items)
      _cuweld_replace_items("${items}" "${name}" "${needed}" items)
    else()
      list(APPEND items ${needed})
    endif()
  endforeach()
  list(APPEND items library:-ldl)
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# <items>, for a link that drops the units' code. Their host code points to it, so it keeps its addresses.
function(_cuweld_seal items out)
  set(section ".cuweld.sealed (NOLOAD) : { *(__nv_relfatbin) }")
  _cuweld_write("${link.work}/seal.ld" "SECTIONS { ${section} } INSERT AFTER .bss;\n")
  set(${out} "${items};ld-option:-T${VALUE}${link.work}/seal.ld" PARENT_SCOPE)
endfunction()

function(_cuweld_link_host items status_out printed_out)
  set(head ${link.launcher} ${link.compiler})
  _cuweld_large_note(note)
  set(is_large TRUE)
  set(status untried)
  if(NOT EXISTS "${note}")
    _cuweld_command("${head}" "${items}" command)
    _cuweld_run_users("${command}" status printed)
    _cuweld_is_overflow("${printed}" is_large)
  endif()
  if(is_large AND NOT status EQUAL 0)
    _cuweld_place_device_code_last("${items}" items)
    _cuweld_command("${head}" "${items}" command)
    _cuweld_run_users("${command}" status printed)
    if(status EQUAL 0)
      _cuweld_write("${note}" "")
    else()
      file(REMOVE "${note}")
    endif()
  endif()
  set(${status_out} "${status}" PARENT_SCOPE)
  set(${printed_out} "${printed}" PARENT_SCOPE)
endfunction()

# Does what the options of <items> that were held back ask for.
function(_cuweld_strip items)
  list(FILTER items INCLUDE REGEX "${STRIP_ITEM}")
  if(items MATCHES ":-s|strip")
    _cuweld_run(ignored "${setting.strip}" "${link.output}")
  elseif(NOT items STREQUAL "")
    _cuweld_run(ignored "${setting.strip}" --discard-all "${link.output}")
  endif()
endfunction()

# The linker lists the link's scratch files among the binary's dependencies, and GNU ld escapes no
# spaces. Either would make every build link again.
function(_cuweld_mend_dependency_file items)
  _cuweld_option_values("${items}" dependency-file files)
  list(POP_BACK files file)
  if("${file}" STREQUAL "")
    return()
  endif()
  cmake_path(ABSOLUTE_PATH file)
  if(EXISTS "${file}")
    _cuweld_read_dependency_file("${file}" inputs)
    list(FILTER inputs EXCLUDE REGEX "CMakeFiles/cuweld/work/")
    list(FILTER items INCLUDE REGEX "^output:")
    string(REGEX REPLACE "^output:(.*)" "\\1:" rule "${items}")
    list(PREPEND inputs "${rule}")
    list(TRANSFORM inputs REPLACE "([ #])" "\\\\\\1")
    list(JOIN inputs " \\\n  " text)
    string(REPLACE "$" "$$" text "${text}")
    _cuweld_write("${file}" "${text}\n")
  endif()
endfunction()
