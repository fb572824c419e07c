# Finds the kernels of a program that nothing can launch. nvcc lists in each object the kernels that its
# host code names, and the linker knows of those that other files name.
#
# Reads   unit and object records; setting.type, .lto; toolkit.nvlink_options; link.work
# Writes  <unit>.unlaunched

# <own> are the units of the binary that <items> link, and <units> all that are resolved.
function(_cuweld_find_unlaunched items own units)
  _cuweld_collect("${own}" object objects)
  list(REMOVE_DUPLICATES objects)
  _cuweld_select("${objects}" named "^$" unlisted)
  _cuweld_offers_symbols("${items}" is_offered)
  set(kernels "")
  if(
    setting.type STREQUAL "EXECUTABLE"
    AND NOT setting.lto STREQUAL "OFF"
    AND NOT is_offered
    AND unlisted STREQUAL ""
    AND NOT "${toolkit.nvlink_options}" MATCHES "ignore-host-info|kernels-used"
  )
    # Device code may launch a kernel by name, or through a pointer. One with C linkage may be looked up.
    _cuweld_select("${own}" points FALSE holders)
    _cuweld_collect("${holders}" kernels kernels)
    _cuweld_collect("${units}" needs launched)
    list(REMOVE_ITEM kernels ${launched} "")
    list(FILTER kernels INCLUDE REGEX "^(_Z|__nv_static_)")
  endif()
  if(NOT kernels STREQUAL "")
    _cuweld_collect("${objects}" named names)
    list(REMOVE_DUPLICATES names)
    foreach(list IN ITEMS names kernels)
      list(JOIN ${list} "\n" text)
      _cuweld_write("${link.work}/${list}" "${text}\n")
    endforeach()
    _cuweld_sift("grep;-vFf;${link.work}/names;${link.work}/kernels" . kernels)
    list(REMOVE_DUPLICATES kernels)
  endif()
  set(external "${kernels}")
  list(FILTER external INCLUDE REGEX "^_Z")
  if(NOT external STREQUAL "")
    _cuweld_ask_mentions("${items}" "${external}" mentioned)
    list(REMOVE_ITEM kernels ${mentioned} "")
  endif()
  foreach(unit IN LISTS own)
    set(unlaunched "")
    if(NOT kernels STREQUAL "" AND NOT ${unit}.points)
      _cuweld_intersect("${${unit}.kernels}" "${kernels}" unlaunched)
    endif()
    set(${unit}.unlaunched "${unlaunched}" CACHE INTERNAL "")
  endforeach()
endfunction()
