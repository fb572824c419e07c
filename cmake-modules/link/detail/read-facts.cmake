# What each module holds. Read once for each content, then kept in the store:
#   <key>.codes      sm_NN, compute_NN and lto_NN, as nvcc names them
#   <key>.nvvm, .ptxas   the options that it was compiled with
#   <key>.defines, .offers, .needs   its strong, weak and undefined device symbols
#   <key>.kernels    the kernels that it defines
#   <key>.variables  the device variables that it defines, constants left out

set(module_facts "codes;entries;nvvm;ptxas;defines;offers;needs;variables;kernels")
set(
  supplied_by_the_driver
  "^(vprintf|vfprintf|malloc|free|__assertfail|__profile|__U[DF]T.*|\\.nv\\..*|__cuda_syscall.*|cnp[A-Z].*)$"
)

function(_cuweld_load_facts keys)
  set(new "")
  foreach(key IN LISTS keys)
    if(NOT DEFINED ${key}.codes AND NOT key IN_LIST new)
      _cuweld_restore("${store}/modules/${key}.cmake" known)
      if(NOT known)
        list(APPEND new ${key})
      endif()
    endif()
  endforeach()
  if(NOT new)
    return()
  endif()
  # Executables that share libraries come here together; the first does the work for all.
  file(LOCK "${store}/modules/lock" GUARD FUNCTION)
  foreach(key IN LISTS new)
    _cuweld_restore("${store}/modules/${key}.cmake" known)
    if(known)
      list(REMOVE_ITEM new ${key})
    endif()
  endforeach()
  if(new)
    _cuweld_read_facts("${new}")
  endif()
endfunction()

function(_cuweld_read_facts keys)
  _cuweld_load_toolkit()
  set(unpack "")
  set(assemble "")
  foreach(key IN LISTS keys)
    set(place "${${key}.place}")
    list(POP_FRONT place file at size)
    set(fatbin "${store}/modules/${key}.fatbin")
    _cuweld_copy_bytes("${file}" ${at} ${size} "${fatbin}" command)
    _cuweld_tool(ignored ${command})
    _cuweld_read_fatbin(${key} "${file}" ${at} ${size})
    _cuweld_numbers_to_read(${key} numbers)
    foreach(number IN LISTS numbers)
      set(cubin "${work}/${key}.${number}.cubin")
      list(APPEND cubins.${key} "${cubin}")
      _cuweld_queue_unpack(${key} ${number} "${cubin}")
    endforeach()
  endforeach()
  _cuweld_job_limit(width)
  math(EXPR width "${width} * 2") # milliseconds each, and mostly spent starting
  foreach(queue IN ITEMS unpack assemble)
    _cuweld_run_queue(${queue} ${width})
    if(failed)
      _cuweld_explain_unreadable("${keys}" "${messages}")
    endif()
  endforeach()

  foreach(key IN LISTS keys)
    _cuweld_tool(table "${CMAKE_READELF}" --syms --wide ${cubins.${key}})
    file(REMOVE ${cubins.${key}})
    _cuweld_read_symbols(${key} "${table}")
    list(TRANSFORM module_facts PREPEND ${key}. OUTPUT_VARIABLE fields)
    _cuweld_save("${store}/modules/${key}.cmake" ${fields})
  endforeach()
endfunction()

# Symbols may differ between architectures, so each of the module's that the toolkit knows is read;
# if there is none, the first that it can be linked for.
function(_cuweld_numbers_to_read key out)
  string(REGEX MATCHALL "sm_[0-9a-z]+" codes "${${key}.codes}")
  if(NOT codes)
    set(codes "${${key}.codes}")
  endif()
  _cuweld_known_codes("${codes}" numbers)
  list(TRANSFORM numbers REPLACE "^[a-z]+_" "")
  list(REMOVE_DUPLICATES numbers)
  foreach(number IN LISTS toolkit.numbers)
    if(NOT numbers)
      _cuweld_serves("${${key}.codes}" sm_${number} fits)
      if(fits)
        set(numbers ${number})
      endif()
    endif()
  endforeach()
  if(NOT numbers)
    list(JOIN ${key}.codes ", " codes)
    _cuweld_explain_unreadable(${key} "${store}/modules/${key}.fatbin has code only for ${codes}.\n")
  elseif(${key}.id MATCHES "${device_runtime_id}")
    list(GET numbers -1 numbers)
  endif()
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

function(_cuweld_read_symbols key table)
  # In a cubin, st_other gives the memory space: 0x10 is a kernel, 0x40 shared memory (never linked).
  string(REGEX REPLACE "\\[<other>?: (0x)?([0-9a-f]+)>?\\]" "space=\\2" table "${table}")
  string(REGEX REPLACE "<processor specific>: 13" "OBJECT" table "${table}")
  string(REGEX MATCHALL "(FUNC|OBJECT) +(LOCAL|GLOBAL|WEAK) [^\n]*" rows "${table}")
  list(FILTER rows EXCLUDE REGEX " space=4| INTERNAL ") # the latter are ptxas's own constants
  list(TRANSFORM rows REPLACE "^FUNC(.* space=1)" "KERNEL\\1")
  list(TRANSFORM rows REPLACE "^([A-Z]+) +([A-Z]+) .* ([^ ]+) +([^ ]+)$" "\\1 \\2 \\3 \\4")
  set(pattern.defines " GLOBAL [0-9]")
  set(pattern.offers " WEAK [0-9]")
  set(pattern.needs " GLOBAL UND ")
  set(pattern.variables "^OBJECT [A-Z]+ [0-9]")
  set(pattern.kernels "^KERNEL [A-Z]+ [0-9]")
  foreach(
    field
    IN
    ITEMS defines offers needs variables kernels
  )
    set(names "${rows}")
    list(FILTER names INCLUDE REGEX "${pattern.${field}}")
    list(TRANSFORM names REPLACE "^.* " "")
    list(FILTER names EXCLUDE REGEX "${supplied_by_the_driver}")
    list(REMOVE_DUPLICATES names)
    _cuweld_put(${key}.${field} ${names})
  endforeach()
  # Of LTO code alone, CUDA 12 shows only what the kernels use: it may define any function.
  if(NOT toolkit.relinks AND NOT ${key}.codes MATCHES "sm_|compute_")
    _cuweld_put(${key}.offers ${${key}.offers} *)
  endif()
  _cuweld_drop_constants(${key})
endfunction()
