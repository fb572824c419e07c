# Says at configure time which targets go without device LTO. The link makes the real choice, by
# the same rule, from the options recorded in each object: see link/detail/plan-lto.cmake.

# The flags that LTO cannot mix, as far as they can be told before generation.
function(_cuweld_lto_signature target out)
  get_property(flags TARGET "${target}" PROPERTY _CUWELD_FLAGS)
  get_property(mode TARGET "${target}" PROPERTY _CUWELD_MODE)
  _cuweld_configurations("${target}" configurations)
  if(NOT mode STREQUAL "ON" OR NOT "Debug" IN_LIST configurations)
    set(debug_only "CONFIG:D[Ee][Bb][Uu][Gg]>+(,\\$<[^>]*>+)*:(\\$<\\$<[^>]*>:)?[^>]*")
    string(REGEX REPLACE "${debug_only}" "" flags "${flags}")
  endif()
  string(REGEX REPLACE "[ ;:>]+" "  " flags " ${flags} ")
  string(
    REGEX MATCHALL
    " (-G |--device-debug|--?use_fast_math|--?(ftz[ =]+true|(prec-div|prec-sqrt|fmad)[ =]+false|maxrregcount[ =]+[0-9]+))"
    found
    "${flags}"
  )
  list(TRANSFORM found STRIP)
  list(TRANSFORM found REPLACE " +" "=")
  list(TRANSFORM found REPLACE "^-([a-z])" "--\\1")
  list(REMOVE_DUPLICATES found)
  list(SORT found)
  list(JOIN found " " found)
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_cuweld_report_lto managed binaries)
  set(signatures "")
  set(lines "")
  set(strict "")
  foreach(target IN LISTS managed)
    get_property(rdc TARGET "${target}" PROPERTY _CUWELD_RDC)
    get_property(mode.${target} TARGET "${target}" PROPERTY _CUWELD_MODE)
    get_property(count TARGET "${target}" PROPERTY _CUWELD_SOURCES)
    _cuweld_configurations("${target}" configurations)
    set(mode "${mode.${target}}")
    if(
      NOT rdc
      OR NOT count
      OR mode STREQUAL "OFF"
      OR "${mode} ${configurations}" STREQUAL "AUTO Debug"
    )
      continue()
    endif()
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_ID compiler)
    _cuweld_lto_signature("${target}" signature)
    if(NOT compiler STREQUAL "NVIDIA")
      _cuweld_go_without("any target" "${compiler} emits no LTO code for nvlink" "${mode}")
    elseif(signature MATCHES "-G|--device-debug")
      _cuweld_go_without("${target}" "-G" "${mode}")
    else()
      set(weight.${target} ${count})
      set(signature.${target} "(${signature})")
      list(APPEND signatures "(${signature})")
    endif()
  endforeach()

  list(REMOVE_DUPLICATES signatures)
  if(signatures MATCHES ";")
    foreach(binary IN LISTS binaries)
      _cuweld_report_minority("${binary}")
    endforeach()
  endif()

  list(REMOVE_DUPLICATES lines)
  list(REMOVE_DUPLICATES strict)
  list(JOIN lines ", " lines)
  list(JOIN strict ", " strict)
  if(strict)
    message(
      FATAL_ERROR
      "Cuweld: CUWELD_DEVICE_LTO is ON, but there can be no device LTO for ${strict}.\n"
      "Compile the targets of one program with nvcc, the same options and no -G, or set it to AUTO."
    )
  elseif(lines)
    message(STATUS "Cuweld: no device LTO for ${lines}")
  endif()
endfunction()

macro(_cuweld_go_without name reason modes)
  list(APPEND lines "${name} (${reason})")
  if("${modes}" MATCHES "ON")
    list(APPEND strict "${name} (${reason})")
  endif()
endmacro()

# The options with the most sources keep LTO; in a tie, the shortest.
function(_cuweld_report_minority binary)
  get_property(binary_mode TARGET "${binary}" PROPERTY _CUWELD_MODE)
  if(binary_mode STREQUAL "OFF")
    return()
  endif()
  _cuweld_dependencies("${binary}" members)
  list(APPEND members "${binary}")
  list(REMOVE_DUPLICATES members)
  set(best_score 0)
  foreach(target IN LISTS members)
    if(DEFINED weight.${target})
      set(signature "${signature.${target}}")
      string(MD5 slot "${signature}")
      string(LENGTH "${signature}" length)
      math(EXPR total.${slot} "0${total.${slot}} + ${weight.${target}}")
      math(EXPR score "${total.${slot}} * 1000 - ${length}")
      if(score GREATER best_score)
        set(best_score ${score})
        set(best "${target}")
      endif()
    endif()
  endforeach()
  foreach(target IN LISTS members)
    if(DEFINED weight.${target} AND NOT "${signature.${target}}" STREQUAL "${signature.${best}}")
      string(REGEX MATCH "[^()]+" own "${signature.${target}}")
      string(REGEX MATCH "[^()]+" other "${signature.${best}}")
      set(reason "${own}, unlike ${best}")
      if(own STREQUAL "")
        set(reason "lacks the ${other} of ${best}")
      endif()
      _cuweld_go_without("${target}" "${reason}" "${binary_mode} ${mode.${target}}")
    endif()
  endforeach()
  return(PROPAGATE lines strict)
endfunction()
