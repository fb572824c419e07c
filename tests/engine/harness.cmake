# Loads the engine with made-up settings, and gives the tests their words.
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake-modules/link/detail/engine.cmake")
_cuweld_load(support/* line/* read/* plan/* apply/* report/* drive/*)

_cuweld_set(setting.target app)
_cuweld_set(setting.type EXECUTABLE)
_cuweld_set(setting.lto AUTO)
_cuweld_set(setting.engine 1)
_cuweld_set(setting.store "${CMAKE_CURRENT_BINARY_DIR}/store")
_cuweld_set(toolkit.emits_ptx TRUE)
_cuweld_set(toolkit.numbers 75 80 86 90 90a 100 100a 120 120a 120f 121)
_cuweld_set(plan.hidden_archives "^$")

function(expect what got expected)
  if("${got}" STREQUAL "${expected}")
    message(STATUS "right: ${what}")
  else()
    message(SEND_ERROR "${what}: expected \"${expected}\", got \"${got}\"")
  endif()
endfunction()

function(expect_problem what pattern)
  if("${plan.problem}" MATCHES "${pattern}")
    message(STATUS "right: ${what}")
  else()
    message(SEND_ERROR "${what}: expected a problem like \"${pattern}\", got \"${plan.problem}\"")
  endif()
  _cuweld_set(plan.problem "")
endfunction()

# unit(<name> <field>=<value>,<value>...): an own unit of app for sm_90 with LTO code, unless said otherwise.
function(unit name)
  foreach(
    field
    IN
    LISTS FACT_FIELDS
    ITEMS library calls declared unlaunched tie_limit no_lto
  )
    _cuweld_set(${name}.${field} "")
  endforeach()
  string(LENGTH ${name}_cu length)
  set(
    usual
    key=${name}
    id=_0_${length}_${name}_cu_0
    place=own
    target=app
    copies=host
    is_visible=TRUE
  )
  foreach(pair IN LISTS usual ITEMS codes=sm_90,compute_90,lto_90 ${ARGN})
    string(REGEX MATCH "^([a-z_]+)=(.*)" pair "${pair}")
    string(REPLACE , ";" values "${CMAKE_MATCH_2}")
    _cuweld_set(${name}.${CMAKE_MATCH_1} ${values})
  endforeach()
  if("${${name}.names}" STREQUAL "")
    _cuweld_set(${name}.names ${${name}.data})
  endif()
  _cuweld_plan_state(${name})
endfunction()

# Plans a binary that may use <units>. <out> gets its images, each as "<members> + <helpers>", and
# image_of.<unit> the record of each member's.
function(plan units lower_images out)
  _cuweld_select("${units}" place own own)
  _cuweld_select("${units}" place lower below)
  _cuweld_plan_copies("${own}" "${below}" below)
  _cuweld_select("${units}" place "foreign|given" others)
  set(starts ${own} ${below})
  set(candidates ${starts} ${others})
  _cuweld_resolve("${starts}" "${candidates}" units is_lacking)
  _cuweld_plan_reach("${units}")
  _cuweld_plan_ties("${units}" "${own}" "${lower_images}")
  _cuweld_plan_images("${units}" "${lower_images}" images)
  set(texts "")
  foreach(image IN LISTS images)
    list(JOIN ${image}.members " " text)
    if(NOT "${${image}.cover}" STREQUAL "")
      string(APPEND text " in ${${image}.cover}")
    elseif(NOT "${${image}.helpers}" STREQUAL "")
      list(JOIN ${image}.helpers " " helpers)
      string(APPEND text " + ${helpers}")
    endif()
    list(APPEND texts "${text}")
    foreach(unit IN LISTS ${image}.members)
      set(image_of.${unit} ${image} PARENT_SCOPE)
    endforeach()
  endforeach()
  list(SORT texts)
  set(${out} "${texts}" PARENT_SCOPE)
endfunction()

# A library whose one image, named <library>0, has <units>.
function(library name)
  _cuweld_set(${name}.soname lib${name}.so)
  _cuweld_set(${name}.images ${name}0)
  _cuweld_set(${name}0.units ${ARGN})
  _cuweld_set(${name}0.exists TRUE)
  _cuweld_set(${name}0.library ${name})
  foreach(unit IN LISTS ARGN)
    _cuweld_set(${name}.lists.${${unit}.key} TRUE)
  endforeach()
endfunction()
