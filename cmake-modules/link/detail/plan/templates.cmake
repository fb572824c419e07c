# Kernels that several units hold, as templates do. Units that consist largely of such kernels share an
# image, where one piece makes each of them.
#
# Reads   <unit>.weights, .bulk, .kernels, .offers, .unlaunched, .codes, .traits, .alignments, .place, .target
#         setting.lto, .type, .target
# Writes  no record

# Groups of <units>, with spaces between. The pieces of an image are assembled as relocatable code, which
# can cost a kernel a few registers, so a unit joins only to save a quarter of its code and 16 KB.
function(_cuweld_template_groups units out)
  set(${out} "" PARENT_SCOPE)
  _cuweld_select("${units}" weights . units)
  _cuweld_select("${units}" place own units)
  if(NOT units MATCHES ";" OR setting.lto STREQUAL "OFF")
    return()
  endif()
  set(classes "")
  foreach(unit IN LISTS units)
    # These would make one piece of the whole image: see plan/pieces.cmake.
    if(
      NOT ${unit}.codes MATCHES "lto_[0-9]+(;|$)"
      OR ${unit}.codes MATCHES "[af](;|$)"
      OR "${${unit}.traits}" MATCHES "managed"
      OR NOT "${${unit}.alignments}" STREQUAL ""
    )
      continue()
    endif()
    set(scope "")
    if(setting.type STREQUAL "STATIC_LIBRARY")
      set(scope "${${unit}.target}")
    endif()
    _cuweld_hash("${${unit}.codes} ${scope}" class)
    list(APPEND classes ${class})
    list(APPEND units_of.${class} ${unit})
  endforeach()
  list(REMOVE_DUPLICATES classes)
  set(groups "")
  foreach(class IN LISTS classes)
    _cuweld_collect("${units_of.${class}}" weights weights)
    _cuweld_repeated("${weights}" repeated)
    foreach(weight IN LISTS repeated)
      set("is_repeated.${class}.${weight}" TRUE)
    endforeach()
    set(group "")
    foreach(unit IN LISTS units_of.${class})
      set(bytes 0)
      foreach(weight IN LISTS ${unit}.weights)
        if(DEFINED "is_repeated.${class}.${weight}")
          string(REGEX MATCH "^[^ ]+" size "${weight}")
          math(EXPR bytes "${bytes} + ${size}")
        endif()
      endforeach()
      math(EXPR quarter "${${unit}.bulk} / 4")
      if(bytes GREATER_EQUAL 16384 AND bytes GREATER_EQUAL quarter)
        list(APPEND group ${unit})
      endif()
    endforeach()
    list(JOIN group " " group)
    list(APPEND groups ${group})
  endforeach()
  set(${out} "${groups}" PARENT_SCOPE)
endfunction()

# <groups> of roots in the order in which they get the kernels that several hold. An edit keeps that
# order, and libraries come first, so that their pieces stay the same under each program.
function(_cuweld_order_roots groups out)
  set(rows "")
  foreach(group IN LISTS groups)
    string(REGEX MATCH "^[^ ]+" root "${group}")
    string(COMPARE EQUAL "${${root}.target}" "${setting.target}" is_last)
    string(APPEND rows ";${is_last}${${root}.id}|${group}")
  endforeach()
  list(POP_FRONT rows)
  list(SORT rows)
  list(TRANSFORM rows REPLACE "^.*[|]" "")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# The kernels of <roots> that their piece leaves out: those that an earlier piece makes, which the
# variable <made_variable> gathers, and those that nothing launches.
function(_cuweld_omitted_kernels roots made_variable out)
  _cuweld_collect("${roots}" kernels kernels)
  _cuweld_collect("${roots}" offers offers)
  _cuweld_collect("${roots}" unlaunched omitted)
  _cuweld_intersect("${kernels}" "${offers}" weak)
  if(NOT weak STREQUAL "")
    _cuweld_intersect("${weak}" "${${made_variable}}" borrowed)
    list(APPEND omitted ${borrowed})
    list(REMOVE_ITEM weak ${omitted} "")
    set(${made_variable} ${${made_variable}} ${weak} PARENT_SCOPE)
  endif()
  set(${out} "${omitted}" PARENT_SCOPE)
endfunction()
