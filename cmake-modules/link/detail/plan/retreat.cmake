# What to try after an image has failed to link.
#
# Reads   image records; <image>.failure; setting.lto; plan.may_be_incomplete
# Writes  <unit>.no_lto      why LTO is not to be tried again for it
#         <unit>.tie_limit   "<level> <reason>": the highest level at which it may join others

set(UNDEFINED_SYMBOL "Undefined reference to|Unresolved extern [a-z]+|Undefined variable")

# <out> is one of:
#   again        the records have changed, so plan again
#   incomplete   the image is left to the binary that loads this library
#   dropped      the libraries that it would join keep their own images
#   failed
function(_cuweld_plan_retreat image out)
  set(failure "${${image}.failure}")
  set(units ${${image}.members} ${${image}.helpers})
  _cuweld_select("${${image}.optimised}" codes sm_ have_machine_code)
  _cuweld_select("${${image}.optimised}" codes compute_ have_ptx)
  set(can_do_without FALSE)
  if(NOT "${have_machine_code}${have_ptx}" STREQUAL "" AND NOT setting.lto STREQUAL "ON")
    set(can_do_without TRUE)
  endif()
  set(reason "")
  if(failure MATCHES "too much global constant data")
    set(reason "their constant memory does not fit one image")
  elseif(${image}.level EQUAL 3)
    set(reason "they do not link together")
  elseif(NOT can_do_without AND NOT failure MATCHES "${UNDEFINED_SYMBOL}|max regcount")
    set(reason "they do not link together")
  endif()

  set(${out} again PARENT_SCOPE)
  if(${image}.is_divisible AND NOT reason STREQUAL "")
    math(EXPR level "${${image}.level} - 1")
    foreach(unit IN LISTS ${image}.members)
      _cuweld_set(${unit}.tie_limit "${level} ${reason}")
      _cuweld_set(${unit}.no_lto "")
    endforeach()
  elseif(can_do_without)
    string(REGEX MATCH "[^\n]*(error|fatal|failed)[^\n]*" line "${failure}")
    string(REGEX REPLACE "[][;]" "" line "${line}")
    foreach(unit IN LISTS ${image}.members)
      _cuweld_set(${unit}.no_lto "(${line})")
    endforeach()
  elseif(failure MATCHES "${UNDEFINED_SYMBOL}" AND plan.may_be_incomplete)
    set(${out} incomplete PARENT_SCOPE)
  elseif(NOT ${image}.is_own AND NOT failure MATCHES "${UNDEFINED_SYMBOL}")
    set(${out} dropped PARENT_SCOPE)
  else()
    set(${out} failed PARENT_SCOPE)
  endif()
endfunction()
