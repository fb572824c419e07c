# Runs the tools of one device link, all architectures side by side, in up to three stages:
#
#   optimise  nvlink merges and optimises the LTO code, and stops at PTX
#   assemble  ptxas compiles that, as it would a single file
#   link      nvlink links machine code; with full LTO there is nothing left to link
#
# With full LTO the optimised PTX is also the fallback for newer GPUs. nvlink's own mixing of LTO and
# machine code is not used: given fat binaries, it drops every kernel and reports success.

# Writes ${work}/image.fatbin. Sets `failed` and `messages`.
function(_cuweld_make_image program)
  set(codes "${${program}.codes}")
  list(TRANSFORM codes REPLACE "^[a-z]+_" "" OUTPUT_VARIABLE numbers)
  list(REMOVE_DUPLICATES numbers)
  list(LENGTH numbers architectures)
  _cuweld_job_limit(jobs)
  set(threads 1)
  if(${program}.optimised)
    _cuweld_take_jobs(jobs)
    _cuweld_fit_memory("${${program}.optimised}" ${architectures} jobs)
    math(EXPR threads "(${jobs} + ${architectures} - 1) / ${architectures}")
  endif()

  set(optimise "")
  set(assemble "")
  set(link "")
  set(cubins "")
  set(images "")
  foreach(number IN LISTS numbers)
    _cuweld_queue_architecture(${program} ${number})
    list(APPEND cubins "${work}/sm_${number}.cubin")
    if(sm_${number} IN_LIST codes)
      list(APPEND images "--image3=kind=elf,sm=${number},file=sm_${number}.cubin")
    endif()
    if(compute_${number} IN_LIST codes AND ${program}.lto STREQUAL "full")
      list(APPEND images "--image3=kind=ptx,sm=${number},file=sm_${number}.ptx")
    endif()
  endforeach()

  set(log "")
  foreach(stage IN ITEMS optimise assemble link)
    _cuweld_run_queue(${stage} ${jobs})
    string(APPEND log "${messages}")
    if(failed OR messages MATCHES "SM Arch [^\n]* not found")
      set(failed TRUE)
      set(messages "${log}")
      return(PROPAGATE failed messages)
    endif()
  endforeach()
  set(messages "${log}")
  _cuweld_verify_kernels(${program} "${cubins}")

  # The driver compiles PTX with the options recorded here.
  _cuweld_ptxas_options("${${program}.optimised}" options)
  if(NOT ${program}.lto STREQUAL "full")
    set(options --compile-only ${toolkit.ptxas_options})
    list(APPEND images -link)
  endif()
  list(JOIN options " " options)
  _cuweld_tool(
    ignored "${CMAKE_COMMAND}" -E chdir "${work}"
    "${toolkit.bin}/fatbinary" ${toolkit.fatbinary_options} "--cmdline=${options} " ${images} --create=image.fatbin
  )
  return(PROPAGATE failed messages)
endfunction()

# Queues the commands that make ${work}/sm_<number>.cubin. An architecture that keeps only PTX gets
# one too: making it is what finds undefined functions.
macro(_cuweld_queue_architecture program number)
  set(base "${work}/sm_${number}")
  if(${program}.lto STREQUAL "full")
    _cuweld_queue_lto("${${program}.optimised}" ${number} "${base}" "")
  else()
    set(inputs "")
    if(${program}.optimised)
      _cuweld_queue_lto("${${program}.optimised}" ${number} "${base}.part" RELOCATABLE)
      list(APPEND inputs "${base}.part.cubin")
    endif()
    foreach(key IN LISTS ${program}.modules)
      _cuweld_needs_lto(${key} only_lto)
      if(key IN_LIST ${program}.optimised)
        continue()
      elseif(only_lto)
        _cuweld_queue_lto(${key} ${number} "${base}.${key}" RELOCATABLE)
        list(APPEND inputs "${base}.${key}.cubin")
      else()
        list(APPEND inputs "${store}/modules/${key}.fatbin")
      endif()
    endforeach()
    _cuweld_nvlink_command("${inputs}" ${number} "${base}.cubin" command)
    _cuweld_queue(link ${command})
  endif()
endmacro()

# Queues the commands that make <base>.ptx and <base>.cubin from the LTO code of <keys>.
macro(_cuweld_queue_lto keys number base relocatable)
  set(fatbins "${keys}")
  list(TRANSFORM fatbins REPLACE ".+" "${store}/modules/\\0.fatbin")
  _cuweld_nvlink_command("${fatbins}" ${number} "${base}.ptx" command)
  _cuweld_ptxas_options("${keys}" options)
  if(NOT "${relocatable}" STREQUAL "")
    list(APPEND command -r)
    list(APPEND options --compile-only)
  endif()
  if(threads GREATER 1 AND toolkit.splits AND NOT command MATCHES "split-compile")
    list(APPEND command -split-compile=${threads})
    list(APPEND options --split-compile=${threads})
  endif()
  _cuweld_queue(optimise ${command} -dlto "-nvvmpath=${toolkit.nvvm}" --emit-ptx)
  _cuweld_queue(assemble "${toolkit.bin}/ptxas" ${options} -arch=sm_${number} "${base}.ptx" -o "${base}.cubin")
endmacro()

function(_cuweld_nvlink_command inputs number file out)
  list(JOIN inputs "\"\n\"" text)
  file(WRITE "${file}.inputs" "\"${text}\"\n")
  set(
    ${out}
    "${toolkit.bin}/nvlink"
    ${toolkit.nvlink_options}
    -arch=sm_${number}
    --options-file
    "${file}.inputs"
    -o
    "${file}"
    PARENT_SCOPE
  )
endfunction()

# The ptxas options that the modules were compiled with, and those for the link.
function(_cuweld_ptxas_options keys out)
  set(chosen "")
  foreach(key IN LISTS keys)
    separate_arguments(options UNIX_COMMAND "${${key}.ptxas}")
    list(REMOVE_ITEM options --compile-only)
    if(${key}.nvvm MATCHES "-maxreg ([0-9]+)")
      list(APPEND options -maxrregcount=${CMAKE_MATCH_1})
    endif()
    if(NOT chosen OR options MATCHES "line-?info")
      set(chosen "${options}")
    endif()
  endforeach()
  list(APPEND chosen ${toolkit.ptxas_options})
  if(toolkit.nvlink_options MATCHES "(^|;)(-v|--verbose)(;|$)")
    list(APPEND chosen -v)
  endif()
  list(REMOVE_DUPLICATES chosen)
  set(${out} "${chosen}" PARENT_SCOPE)
endfunction()
