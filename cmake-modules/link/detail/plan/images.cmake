# Divides a link's units into images. An image's members register with it; its helpers are the other
# units that they call, of which it holds a copy.
#
# Reads   unit records with their ties; <unit>.tie_limit (plan/retreat.cmake); setting.lto
#         lower image records
# Writes  image records: .members, .helpers, .codes, .why, .level (see _cuweld_tied_sets),
#         .is_divisible (into sets at a lower level), .cover (a library's image that already is this
#         one, or ""), .is_own (whether any member registers from this binary)

function(_cuweld_plan_images units lower_images out)
  _cuweld_tied_sets("${units}" 3 sets)
  # Stateless units with nothing to optimise share an image, which saves a link for each.
  set(kept "")
  set(classes "")
  foreach(set IN LISTS sets)
    set(class "")
    if(NOT set MATCHES " ")
      _cuweld_bundle_class(${set} class)
    endif()
    if(class STREQUAL "")
      string(APPEND kept ";${set}")
    else()
      list(APPEND classes ${class})
      string(APPEND bundle.${class} ";${set}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES classes)
  set(images "")
  foreach(set IN ITEMS ${kept})
    string(REPLACE " " ";" set "${set}")
    _cuweld_plan_set("${set}" 3 "${lower_images}" "" more)
    string(APPEND images ";${more}")
  endforeach()
  foreach(class IN LISTS classes)
    set(set ${bundle.${class}})
    list(SORT set)
    _cuweld_plan_set("${set}" 1 "" "they have no variables, and no kernel to optimise" more)
    string(APPEND images ";${more}")
  endforeach()
  list(REMOVE_ITEM images "")
  list(SORT images)
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

function(_cuweld_bundle_class unit out)
  set(class "")
  if(${unit}.place STREQUAL "own" AND ${unit}.state STREQUAL "stateless" AND NOT ${unit}.points)
    if("${${unit}.kernels}" STREQUAL "")
      set(class empty)
    elseif(setting.lto STREQUAL "OFF" OR NOT ${unit}.codes MATCHES "lto_")
      set(class compiled)
    endif()
  endif()
  # An installed archive's code holds only the images of its own units.
  if(NOT class STREQUAL "")
    set(scope "")
    if(
      "${setting.type}" STREQUAL "STATIC_LIBRARY"
      OR "${${unit}.target}" STREQUAL "${setting.target}"
    )
      set(scope "${${unit}.target}")
    endif()
    _cuweld_hash("${class} ${${unit}.codes} ${scope}" class)
  endif()
  set(${out} "${class}" PARENT_SCOPE)
endfunction()

# The image for the sorted <set>; or, where something stands against it, those of its parts at a lower
# <level>.
function(
  _cuweld_plan_set
  set
  level
  lower_images
  why
  out
)
  set(${out} "" PARENT_SCOPE)
  _cuweld_select("${set}" place "own|open|lower" members)
  if(members STREQUAL "")
    return()
  endif()
  # An image is at the top level only if it would be several below that.
  if(level EQUAL 3)
    set(parts "")
    if(set MATCHES ";")
      _cuweld_tied_sets("${set}" 2 parts)
    endif()
    if(NOT parts MATCHES ";")
      set(level 2)
    endif()
  endif()
  _cuweld_hash("${members}" image)
  _cuweld_select("${members}" place "own|open" own)
  string(COMPARE NOTEQUAL "${own}" "" is_own)
  set(cover "")
  if(NOT is_own)
    _cuweld_find_cover("${members}" "${lower_images}" cover)
  endif()
  _cuweld_collect("${members}" reach units)
  list(REMOVE_DUPLICATES units)
  set(is_divisible FALSE)
  set(codes "${${cover}.codes}")
  if(cover STREQUAL "")
    _cuweld_plan_codes("${members}" "${units}" codes is_even)
    if(level GREATER 0 AND set MATCHES ";")
      _cuweld_tied_sets("${set}" 0 parts)
      string(REGEX MATCH ";" is_divisible "${parts}")
      string(COMPARE NOTEQUAL "${is_divisible}" "" is_divisible)
    endif()
    if(is_divisible)
      _cuweld_find_obstacle("${members}" "${units}" "${codes}" ${is_even} ${level} obstacle)
      if(NOT obstacle STREQUAL "")
        _cuweld_divide("${set}" ${level} "${lower_images}" "${obstacle}" images)
        set(${out} "${images}" PARENT_SCOPE)
        return()
      endif()
    endif()
    _cuweld_check_image("${members}" "${units}" "${codes}")
  endif()

  if(NOT why STREQUAL "")
  elseif(NOT members MATCHES ";")
    set(why "it shares no variable and no function pointer")
  elseif(level EQUAL 3)
    set(why "they hold the same template kernels")
  elseif(is_divisible)
    set(why "they may pass function pointers to one another")
  else()
    set(why "they share variables")
  endif()
  set(helpers "${units}")
  list(REMOVE_ITEM helpers ${members})
  list(SORT helpers)
  foreach(
    field
    IN
    ITEMS members helpers codes why level is_divisible cover is_own
  )
    set(${image}.${field} "${${field}}" CACHE INTERNAL "")
  endforeach()
  set(${out} ${image} PARENT_SCOPE)
endfunction()

function(
  _cuweld_divide
  set
  level
  lower_images
  obstacle
  out
)
  math(EXPR level "${level} - 1")
  _cuweld_tied_sets("${set}" ${level} parts)
  set(images "")
  foreach(part IN LISTS parts)
    string(REPLACE " " ";" part "${part}")
    _cuweld_plan_set("${part}" ${level} "${lower_images}" "kept apart, because ${obstacle}" more)
    list(APPEND images ${more})
  endforeach()
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

# A library's image that has all of <members>.
function(_cuweld_find_cover members lower_images out)
  set(${out} "" PARENT_SCOPE)
  list(GET members 0 first)
  foreach(image IN LISTS ${${first}.library}.images lower_images)
    _cuweld_collect("${${image}.units}" same held)
    set(missing "${members}")
    list(REMOVE_ITEM missing ${held} "")
    if(missing STREQUAL "" AND ${image}.exists)
      set(${out} ${image} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# What speaks against one image for units that need not share one.
function(
  _cuweld_find_obstacle
  members
  units
  codes
  is_even
  level
  out
)
  _cuweld_collect("${members}" tie_limit limits)
  list(SORT limits)
  list(POP_FRONT limits limit)
  _cuweld_find_clash("${units}" defines clash)
  _cuweld_find_cub_clash("${members}" "${codes}" cub_clash)
  set(obstacle "")
  if("${limit}" MATCHES "^([0-9]) (.*)" AND CMAKE_MATCH_1 LESS level)
    set(obstacle "${CMAKE_MATCH_2}")
  elseif(NOT clash STREQUAL "")
    set(obstacle "two units define the same symbol")
  elseif(NOT is_even OR codes STREQUAL "" OR NOT cub_clash STREQUAL "")
    set(obstacle "the units have different architectures")
  endif()
  set(${out} "${obstacle}" PARENT_SCOPE)
endfunction()

# Refuses what no image can be.
function(_cuweld_check_image members units codes)
  if(codes STREQUAL "")
    list(GET units -1 unit)
    _cuweld_asked_codes("${members}" asked)
    _cuweld_refuse_architectures(${unit} "${asked}")
  elseif(NOT units MATCHES ";")
    return()
  endif()
  # Kernels and variables are registered by name. Functions of one name may be in different pieces.
  _cuweld_find_clash("${members}" registered clash)
  if(NOT clash STREQUAL "")
    _cuweld_refuse_clash(${clash})
  endif()
  _cuweld_find_cub_clash("${members}" "${codes}" clash)
  if(NOT clash STREQUAL "")
    list(POP_FRONT clash first second)
    _cuweld_describe(${first} first)
    _cuweld_describe(${second} second)
    _cuweld_refuse(
      "${first} and ${second} share a device variable, and run CUB or Thrust for different "
      "architectures. CUB works only in an image of its own file's architecture.\nGive both the same "
      "CUDA_ARCHITECTURES."
    )
  endif()
endfunction()

# The virtual architecture, such as 90 or 90a, of the code by which <unit> serves <code>; or "".
function(_cuweld_virtual_of unit code out)
  _cuweld_best_of_kinds("${${unit}.codes}" "lto;sm;compute" ${code} best)
  string(REGEX REPLACE "^[a-z]+_" "" best "${best}")
  set(${out} "${best}" PARENT_SCOPE)
endfunction()

# Two members that run CUB for different virtual architectures.
function(_cuweld_find_cub_clash members codes out)
  set(${out} "" PARENT_SCOPE)
  _cuweld_select("${members}" traits cub users)
  foreach(code IN LISTS codes)
    set(first "")
    foreach(unit IN LISTS users)
      _cuweld_virtual_of(${unit} ${code} virtual)
      string(REGEX MATCH "^[0-9]+" virtual "${virtual}")
      if(virtual STREQUAL "")
      elseif(first STREQUAL "")
        set(first ${unit})
        set(first_virtual ${virtual})
      elseif(NOT virtual EQUAL first_virtual)
        set(${out} "${first};${unit}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()
