# Runs the tools of one device link, all architectures side by side.
#
# With full LTO, nvlink stops at PTX and ptxas compiles that as it would a single file; the optimised
# PTX is then also the fallback for newer GPUs. Otherwise nvlink makes the machine code.

# True if the program's image holds PTX that needs no other code.
function(_cuweld_is_standalone program out)
  set(${out} 0 PARENT_SCOPE)
  if(${program}.lto STREQUAL "full" AND toolkit.emits_ptx)
    set(${out} 1 PARENT_SCOPE)
  endif()
endfunction()

# Writes ${work}/image.fatbin. Sets `failed` and `messages`.
function(_cuweld_make_image program)
  set(codes "${${program}.codes}")
  list(TRANSFORM codes REPLACE "^[a-z]+_" "" OUTPUT_VARIABLE numbers)
  list(REMOVE_DUPLICATES numbers)
  list(LENGTH numbers architectures)
  _cuweld_job_limit(jobs)
  _cuweld_ptxas_options("${${program}.optimised}" ptxas_options)
  set(lto_options -dlto "-nvvmpath=${toolkit.nvvm}")
  set(split "")
  if(${program}.optimised)
    _cuweld_take_jobs(jobs)
    _cuweld_fit_memory("${${program}.optimised}" ${architectures} jobs)
    math(EXPR threads "(${jobs} + ${architectures} - 1) / ${architectures}")
    if(threads GREATER 1 AND toolkit.splits AND NOT toolkit.nvlink_options MATCHES "split-compile")
      set(split --split-compile=${threads})
      list(APPEND lto_options ${split})
    endif()
  endif()
  _cuweld_is_standalone(${program} standalone)
  if(NOT standalone)
    foreach(key IN LISTS ${program}.optimised)
      _cuweld_make_carrier(${key})
    endforeach()
  endif()

  set(unpack "")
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
    if(compute_${number} IN_LIST codes AND standalone)
      list(APPEND images "--image3=kind=ptx,sm=${number},file=sm_${number}.ptx")
    endif()
  endforeach()

  set(log "")
  foreach(stage IN ITEMS unpack optimise assemble link)
    _cuweld_run_queue(${stage} ${jobs})
    string(APPEND log "${messages}")
    if(failed OR messages MATCHES "SM Arch [^\n]* not found")
      set(failed TRUE)
      set(messages "${log}")
      return(PROPAGATE failed messages)
    endif()
  endforeach()
  string(REGEX REPLACE "nvlink info *: requested LTO but[^\n]*\n" "" messages "${log}")
  _cuweld_verify_kernels(${program} "${cubins}")

  # The driver compiles PTX with the options recorded here.
  set(options "${ptxas_options}")
  if(NOT standalone)
    set(options --compile-only ${toolkit.ptxas_options})
    list(APPEND images -link)
  endif()
  list(JOIN options " " options)
  _cuweld_tool_in(
    "${work}" ignored
    "${toolkit.bin}/fatbinary" ${toolkit.fatbinary_options} "--cmdline=${options} " ${images} --create=image.fatbin
  )
  return(PROPAGATE failed messages)
endfunction()

# Queues the commands that make ${work}/sm_<number>.cubin. An architecture that keeps only PTX gets
# one too: making it is what finds undefined functions.
macro(_cuweld_queue_architecture program number)
  set(base "${work}/sm_${number}")
  list(
    TRANSFORM ${program}.modules
    REPLACE ".+" "${store}/modules/\\0.fatbin"
    OUTPUT_VARIABLE inputs
  )
  if(${program}.lto STREQUAL "none")
    _cuweld_nvlink_command("${inputs}" ${number} "${base}.cubin" command)
    _cuweld_queue(link ${command})
  elseif(standalone)
    _cuweld_nvlink_command("${inputs}" ${number} "${base}.ptx" command)
    _cuweld_queue(optimise ${command} ${lto_options} --emit-ptx)
    _cuweld_queue(assemble "${toolkit.bin}/ptxas" ${ptxas_options} ${split} -arch=sm_${number} "${base}.ptx" -o "${base}.cubin")
  else()
    set(inputs "")
    foreach(key IN LISTS ${program}.modules)
      if(NOT ${key}.codes MATCHES "lto_")
        list(APPEND inputs "${store}/modules/${key}.fatbin")
      elseif(key IN_LIST ${program}.optimised)
        list(APPEND inputs "${work}/carrier-${key}.o")
      else()
        _cuweld_queue_unpack(${key} ${number} "${base}.${key}.cubin")
        list(APPEND inputs "${base}.${key}.cubin")
      endif()
    endforeach()
    _cuweld_nvlink_command("${inputs}" ${number} "${base}.cubin" command)
    list(TRANSFORM ptxas_options PREPEND -Xptxas= OUTPUT_VARIABLE passed_on)
    _cuweld_queue(link ${command} ${lto_options} ${passed_on})
  endif()
endmacro()

# Puts a module back into a host object. Given bare fat binaries, an nvlink that mixes LTO code with
# machine code drops every kernel and reports success.
function(_cuweld_make_carrier key)
  set(object "${work}/carrier-${key}.o")
  _cuweld_c_string("${store}/modules/${key}.fatbin" file)
  file(
    WRITE "${object}.s"
    ".section .nvFatBinSegment, \"aw\"\n.quad 0\n"
    ".section __nv_relfatbin, \"a\"\n.balign 8\n.incbin ${file}\n"
    ".section __nv_module_id, \"a\"\n.asciz \"${${key}.id}\"\n"
  )
  _cuweld_compile(assembler "${object}.s" "${object}")
endfunction()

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
