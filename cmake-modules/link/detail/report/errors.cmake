# Turns a failed image into its cause and remedy.
#
# Reads   <image>.failure; image and unit records; found.loaded
# Writes  plan.problem, plan.tool_messages

# The tools' own messages go in front, with units named as their users know them.
function(_cuweld_explain_failure image)
  set(failure "${${image}.failure}")
  set(units ${${image}.members} ${${image}.helpers})
  foreach(unit IN LISTS units)
    string(FIND "${failure}" ${${unit}.key} at)
    if(at GREATER_EQUAL 0)
      _cuweld_describe(${unit} name)
      string(
        REGEX REPLACE
        "(\\.\\./units/)?${${unit}.key}\\.(fatbin|o|cubin|ptx)"
        "${name}"
        failure
        "${failure}"
      )
    endif()
  endforeach()
  string(REGEX REPLACE "[^ ']*/entries/[0-9a-f]+\\.cubin" "optimised code" failure "${failure}")
  string(REGEX REPLACE "[a-z]+ failed \\([0-9]+\\)\\.\n$" "" failure "${failure}")
  _cuweld_words_of_lines("${failure}" lines)
  list(REMOVE_DUPLICATES lines)
  list(JOIN lines "\n" lines)
  _cuweld_restore_characters("${lines}" lines)
  set(plan.tool_messages "${lines}" CACHE INTERNAL "")

  if(failure MATCHES "(${UNDEFINED_SYMBOL}) '([^']+)'")
    _cuweld_explain_undefined(${image} "${CMAKE_MATCH_2}")
  elseif(failure MATCHES "max regcount")
    _cuweld_refuse(
      "a kernel's register limit is below that of a function that it calls.\nBuild with device "
      "LTO (CUWELD_DEVICE_LTO=ON, no -G), or compile the function with -maxrregcount at that limit."
    )
  elseif(failure MATCHES "the kernel '([^']+)' was dropped")
    _cuweld_refuse(
      "the device link dropped the kernel ${CMAKE_MATCH_1}, so it would not launch.\n"
      "Remove the device link options that discard code."
    )
  elseif(failure MATCHES "newer than toolkit|Uncompress failed|Unsupported .version")
    _cuweld_refuse_unreadable("")
  elseif(failure MATCHES "No space left")
    _cuweld_refuse("the disk is full.\nFree some space, and build again.")
  endif()
  _cuweld_find_clash("${units}" defines clash)
  if(failure MATCHES "[Mm]ultipl" AND NOT clash STREQUAL "")
    _cuweld_refuse_clash(${clash})
  endif()
  _cuweld_refuse("the device link failed.")
endfunction()

function(_cuweld_explain_undefined image symbol)
  _cuweld_variable_name("${symbol}" name)
  set(caller "its device code")
  foreach(unit IN LISTS ${image}.members ${image}.helpers)
    if(symbol IN_LIST ${unit}.needs)
      _cuweld_describe(${unit} caller)
    elseif(symbol IN_LIST ${unit}.defines OR symbol IN_LIST ${unit}.offers)
      _cuweld_refuse_architectures(${unit} "${${image}.codes}")
    endif()
  endforeach()
  _cuweld_select("${found.loaded}" is_sealed TRUE sealed)
  foreach(library IN LISTS sealed)
    _cuweld_refuse(
      "undefined device reference: ${caller} uses ${name} (${symbol}).\nIf that is in ${${library}.soname}, "
      "remove CUWELD_SEALED from ${${library}.target}: a sealed library's device code cannot be called."
    )
  endforeach()
  _cuweld_refuse(
    "undefined device reference: ${caller} uses ${name} (${symbol}), which nothing that it links "
    "defines as relocatable device code.\nLink the library that defines it, mark the definition "
    "__device__, and compile its file as CUDA with RDC (-DCMAKE_CUDA_SEPARABLE_COMPILATION=ON)."
  )
endfunction()

function(_cuweld_refuse_unreadable details)
  _cuweld_refuse(
    "${toolkit.bin}/nvlink cannot read its device code${details}.\n"
    "Link with a toolkit at least as new as the one that compiled it, which has its architectures."
  )
endfunction()

function(_cuweld_stop_on_problem)
  if(NOT "${plan.problem}" STREQUAL "")
    _cuweld_conclude("" 0 "${plan.tool_messages}")
    _cuweld_stop("${plan.problem}")
  endif()
endfunction()
