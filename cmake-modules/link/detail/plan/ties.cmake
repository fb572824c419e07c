# Which units must be in one image, and which had better be.
#
# A unit is tied to each unit with variables that it can get to, since a variable exists in one
# image. Stateless code needs no tie: it is copied into every image that calls it.
#
# Reads   <unit>.calls, .variables, .weak_data, .traits, .library, .copies, .same; <image>.units
#         plan.is_plugin
# Writes  <unit>.ties       the units that it must share an image with
#         <unit>.points     whether it can get to code that makes or calls function pointers
#         <unit>.is_reached whether the binary's own code can get to it

function(_cuweld_plan_ties units own lower_images)
  _cuweld_select("${units}" variables . stateful)
  _cuweld_callers("${units}" "${stateful}" touching)
  foreach(unit IN LISTS touching)
    set(is_touching.${unit} TRUE)
  endforeach()
  foreach(unit IN LISTS units)
    set(ties_of.${unit} "")
    foreach(callee IN LISTS ${unit}.calls)
      if(is_touching.${callee})
        list(APPEND ties_of.${unit} ${callee})
      endif()
    endforeach()
  endforeach()

  # An inline variable, or a static of an inline function, is one in a binary. Between binaries it
  # is one where both units keep one copy of everything.
  set(sharers "")
  foreach(unit IN LISTS stateful)
    _cuweld_intersect("${${unit}.weak_data}" "${${unit}.variables}" symbols)
    set(scopes "in-${${unit}.library}")
    if("${${unit}.copies}" STREQUAL "one" AND ${unit}.state STREQUAL "shared")
      list(APPEND scopes anywhere)
    endif()
    foreach(symbol IN LISTS symbols)
      foreach(scope IN LISTS scopes)
        set(first "${first_definer.${scope}.${symbol}}")
        if(first STREQUAL "")
          set("first_definer.${scope}.${symbol}" ${unit})
          continue()
        endif()
        list(APPEND ties_of.${unit} ${first})
        # A function's static is most often a constant table, which may exist twice.
        if(${first}.place STREQUAL "own" AND NOT symbol MATCHES "^_ZZ")
          list(APPEND sharers ${unit})
        endif()
      endforeach()
    endforeach()
  endforeach()

  # A library's image registers as a whole.
  foreach(image IN LISTS lower_images)
    _cuweld_collect("${${image}.units}" same members)
    list(POP_FRONT members first)
    list(APPEND ties_of.${first} ${members})
  endforeach()

  _cuweld_select("${units}" traits pointers pointing)
  _cuweld_select("${units}" id "${DEVICE_RUNTIME_ID}" runtimes)
  list(APPEND pointing ${runtimes})
  _cuweld_callers("${units}" "${pointing}" pointing)
  list(APPEND own ${sharers})
  _cuweld_callees("${own}" reached)
  foreach(unit IN LISTS units)
    set(${unit}.ties "${ties_of.${unit}}" CACHE INTERNAL "")
    set(${unit}.points FALSE CACHE INTERNAL "")
    set(${unit}.is_reached FALSE CACHE INTERNAL "")
  endforeach()
  foreach(unit IN LISTS pointing)
    set(${unit}.points TRUE CACHE INTERNAL "")
  endforeach()
  foreach(unit IN LISTS reached)
    set(${unit}.is_reached TRUE CACHE INTERNAL "")
  endforeach()
endfunction()

# The sets of <units> that belong in one image. With <level> 0 only ties count. With 1, the units of
# each binary that use function pointers join too, and with 2 those of all binaries, so that a
# pointer made in one kernel can be called in another. With 3, so do those that repeat one another's
# kernels.
function(_cuweld_tied_sets units level out)
  set(groups "")
  if(level EQUAL 3)
    _cuweld_template_groups("${units}" repeaters)
    foreach(group IN LISTS repeaters)
      string(APPEND groups ";${group}")
    endforeach()
  endif()
  set(binaries "")
  foreach(unit IN LISTS units)
    if(NOT "${${unit}.ties}" STREQUAL "")
      list(JOIN ${unit}.ties " " ties)
      string(APPEND groups ";${unit} ${ties}")
    endif()
    if(level GREATER 0 AND ${unit}.points AND ${unit}.place MATCHES "own|open|lower")
      set(binary "in-${${unit}.library}")
      # A plugin that joined a library's image could never be unloaded.
      if(level GREATER 1 AND (${unit}.is_reached OR NOT plan.is_plugin))
        set(binary in-)
      endif()
      list(APPEND binaries ${binary})
      string(APPEND pointing.${binary} " ${unit}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES binaries)
  foreach(binary IN LISTS binaries)
    string(STRIP "${pointing.${binary}}" group)
    string(APPEND groups ";${group}")
  endforeach()
  list(POP_FRONT groups)
  _cuweld_components("${units}" "${groups}" sets)
  set(${out} "${sets}" PARENT_SCOPE)
endfunction()
