# The options that a managed target needs when nvcc compiles it.

function(
  _cuweld_nvcc_options
  target
  rdc
  version
  has_shared
  out
)
  _cuweld_host_options("${rdc}" options)
  list(TRANSFORM options PREPEND -Xcompiler=)
  if(rdc)
    # CUDA 13 hides kernels and device variables from other binaries by default.
    if(has_shared AND version VERSION_GREATER_EQUAL 13 AND NOT WIN32)
      _cuweld_variable("${target}" CMAKE_CUDA_FLAGS common)
      get_property(own TARGET "${target}" PROPERTY COMPILE_OPTIONS)
      if(NOT "${common};${own}" MATCHES "device-entity-has-hidden-visibility")
        list(APPEND options -device-entity-has-hidden-visibility=false)
      endif()
    endif()
    # Some files get a random module id, and with it new device code from every compilation.
    if(version VERSION_GREATER_EQUAL 12.9)
      list(APPEND options "--frandom-seed=${target}")
    endif()
    # Targets without flags of their own share these.
    get_property(wanted TARGET "${target}" PROPERTY _CUWELD_LTO)
    _cuweld_check_launcher("${target}" wanted)
    get_property(flags TARGET "${target}" PROPERTY _CUWELD_FLAGS)
    get_property(architectures TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
    set(memo "_CUWELD_LTO_OPTIONS ${wanted} ${architectures}")
    get_property(lto_options GLOBAL PROPERTY "${memo}")
    if(flags OR NOT lto_options)
      _cuweld_lto_options("${target}" "${wanted}" "${version}" lto_options)
    endif()
    if(NOT flags)
      set_property(GLOBAL PROPERTY "${memo}" "${lto_options}")
    endif()
    list(APPEND options ${lto_options})
  endif()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# nvcc with the target's host compiler, for running it at configure time.
function(_cuweld_nvcc_command target out)
  _cuweld_variable("${target}" CMAKE_CUDA_COMPILER nvcc)
  _cuweld_variable("${target}" CMAKE_CUDA_HOST_COMPILER host)
  list(TRANSFORM host PREPEND "-ccbin=")
  set(${out} "${nvcc}" ${host} PARENT_SCOPE)
endfunction()

# Objects hold machine code and PTX beside the LTO code, so that any link can take them.
function(_cuweld_lto_options target wanted version out)
  set(${out} "" PARENT_SCOPE)
  get_property(flags TARGET "${target}" PROPERTY _CUWELD_FLAGS)
  if(flags MATCHES "-dlto")
    return()
  endif()
  _cuweld_without_flag("${target}" "-G|--device-debug" optimised)
  set(lto "$<AND:${wanted},${optimised}>")
  _cuweld_codes("${target}" codes)
  # LTO has to repeat a file's ptxas options, and only its PTX records them.
  if(
    flags MATCHES "Xptxas|ptxas-options"
    AND NOT codes MATCHES "compute_"
    AND codes MATCHES "([0-9a-z]+)$"
  )
    list(APPEND codes compute_${CMAKE_MATCH_1})
  endif()
  set(options "")
  foreach(code IN LISTS codes)
    string(REGEX REPLACE "^[a-z]+_" "" number "${code}")
    set(generate "-gencode=arch=compute_${number},code")
    list(APPEND options "${generate}=${code}" "$<${lto}:${generate}=lto_${number}>")
  endforeach()
  list(REMOVE_DUPLICATES options)
  # LTO code records source lines even when nobody asked for them. Without them, an edit that only
  # moves device code leaves it unchanged and needs no device link.
  if(version VERSION_GREATER_EQUAL 12 AND version VERSION_LESS 14)
    _cuweld_without_flag("${target}" "-lineinfo|--generate-line-info" no_lines)
    list(APPEND options "$<$<AND:${lto},${no_lines}>:-Xcicc=--no-line-numbers>")
  endif()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# sccache runs nvcc's steps itself, and most of its builds lose the LTO code between them. A trial
# tells. Where it fails, <wanted> becomes 0 and the property _CUWELD_NO_LTO says why.
function(_cuweld_check_launcher target wanted_variable)
  get_property(launcher TARGET "${target}" PROPERTY CUDA_COMPILER_LAUNCHER)
  get_property(rule GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  if(NOT "${launcher};${rule}" MATCHES "([^;]*sccache[^;/ ]*)" OR ${wanted_variable} STREQUAL "0")
    return()
  endif()
  set(sccache "${CMAKE_MATCH_1}")
  get_property(result GLOBAL PROPERTY _CUWELD_SCCACHE_TRIAL)
  if("${result}" STREQUAL "")
    _cuweld_nvcc_command("${target}" nvcc)
    file(WRITE "${_cuweld_store}/trial.cu" "__global__ void trial() {}\n")
    execute_process(
      COMMAND
        "${sccache}" ${nvcc} -rdc=true -gencode=arch=compute_80,code=lto_80
        -gencode=arch=compute_80,code=sm_80 -c trial.cu -o trial.o
      WORKING_DIRECTORY "${_cuweld_store}"
      RESULT_VARIABLE result
      OUTPUT_QUIET
      ERROR_QUIET
    )
    set_property(GLOBAL PROPERTY _CUWELD_SCCACHE_TRIAL "${result}")
  endif()
  if(NOT result EQUAL 0)
    set(${wanted_variable} 0 PARENT_SCOPE)
    set_property(
      TARGET "${target}"
      PROPERTY _CUWELD_NO_LTO "this sccache cannot compile LTO code; ccache can"
    )
  endif()
endfunction()
