# Which relocatable code a binary carries beside its images. A sealed binary has only what a load may need.
#
# Reads   image, unit and library records; linker.*; setting.type, .sealed, .may_share, .plugins
# Writes  plan.problem

function(_cuweld_offers_symbols items out)
  set(${out} FALSE PARENT_SCOPE)
  if(items MATCHES "option:(-rdynamic|-E|--?export-dynamic[^;]*|--?dynamic-list[^;]*)(;|$)")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# The units of <image> whose code the driver needs: for a newer GPU, and with <may_be_joined> to link
# the image afresh with others.
function(_cuweld_code_for_driver image may_be_joined out)
  set(kept "")
  if(may_be_joined)
    set(kept ${${image}.members} ${${image}.helpers})
  elseif(${image}.codes MATCHES "compute_")
    foreach(number IN LISTS ${image}.numbers)
      list(APPEND kept ${${image}.${number}.compiled})
    endforeach()
  endif()
  set(${out} "${kept}" PARENT_SCOPE)
endfunction()

# <is_sealed_out>: whether the link drops the code of <own>. <kept_out>: the units of which it then
# has copies. With <has_other_link>, a device link among its inputs may need some of that code.
function(
  _cuweld_plan_seal
  items
  images
  own
  has_other_link
  is_sealed_out
  kept_out
)
  set(${is_sealed_out} FALSE PARENT_SCOPE)
  _cuweld_collect("${images}" members members)
  _cuweld_collect("${images}" helpers helpers)
  set(${kept_out} ${members} ${helpers} PARENT_SCOPE)

  _cuweld_offers_symbols("${items}" is_offered)
  set(obstacle "")
  if(linker.is_gold OR linker.is_mold)
    set(obstacle "gold and mold cannot drop its code.\nLink it with GNU ld or lld")
  elseif(items MATCHES "option:(-T|--?script)")
    set(obstacle "it has a linker script of its own.\nRemove that")
  elseif(has_other_link)
    set(obstacle "one of its inputs has a device link of its own.\nRemove that")
  endif()
  if("${setting.sealed}" STREQUAL "ON" AND NOT obstacle STREQUAL "")
    _cuweld_refuse("CUWELD_SEALED is ON, but ${obstacle}, or leave the property unset.")
  endif()
  if(
    NOT obstacle STREQUAL ""
    OR "${setting.sealed}" STREQUAL "OFF"
    OR ("${setting.sealed}" STREQUAL "" AND setting.type STREQUAL "SHARED_LIBRARY")
    OR ("${setting.sealed}" STREQUAL "" AND setting.type STREQUAL "EXECUTABLE" AND is_offered)
  )
    return()
  endif()

  set(kept "")
  foreach(image IN LISTS images)
    # Unless it is told to, a binary gives up nothing that plain CMake's would do: a library with which
    # it shares an image may be replaced, and one with the same variables may be opened.
    set(may_be_joined FALSE)
    _cuweld_select("${${image}.members}" place lower lower)
    _cuweld_select("${${image}.members}" state shared stateful)
    if("${${image}.fatbin}" STREQUAL "")
      set(may_be_joined TRUE)
    elseif("${setting.sealed}" STREQUAL "ON")
    elseif(NOT lower STREQUAL "" OR (setting.may_share AND NOT stateful STREQUAL ""))
      set(may_be_joined TRUE)
    endif()
    _cuweld_code_for_driver(${image} ${may_be_joined} more)
    list(APPEND kept ${more})
  endforeach()
  _cuweld_select("${own}" place own dropped)
  list(REMOVE_ITEM dropped ${kept} "")
  if(NOT dropped STREQUAL "")
    set(${is_sealed_out} TRUE PARENT_SCOPE)
    set(${kept_out} "${kept}" PARENT_SCOPE)
  endif()
endfunction()

# A sealed library's image cannot be joined with another, so none of <images> may have one of its
# variables beside code that it lacks.
function(_cuweld_check_sealed_libraries libraries images)
  _cuweld_select("${libraries}" is_sealed TRUE libraries)
  foreach(library IN LISTS libraries)
    set(keys "${${library}.rows}")
    list(
      FILTER keys
      INCLUDE
      REGEX "^unit [^ ]+ [^ ]+ (lower reached shared|[a-z]+ reached shared one)"
    )
    list(TRANSFORM keys REPLACE "^unit ([^ ]+) .*" "\\1")
    foreach(image IN LISTS images)
      set(shared "")
      set(is_covered TRUE)
      foreach(unit IN LISTS ${image}.members)
        if(${unit}.key IN_LIST keys)
          set(shared ${unit})
        endif()
        if(NOT ${library}.lists.${${unit}.key} OR NOT ${unit}.place STREQUAL "lower")
          set(is_covered FALSE)
        endif()
      endforeach()
      if(NOT shared STREQUAL "" AND NOT is_covered)
        list(GET ${shared}.shared_names 0 name)
        _cuweld_refuse(
          "its device code shares the variable ${name} with ${${library}.soname}, which is sealed.\n"
          "Remove CUWELD_SEALED from ${${library}.target}."
        )
      endif()
    endforeach()
  endforeach()
endfunction()
