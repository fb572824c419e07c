# What each module holds. Read once for each content, then kept in the store:
#   <key>.codes      sm_NN, compute_NN and lto_NN, as nvcc names them
#   <key>.nvvm, .ptxas   the options that it was compiled with
#   <key>.defines, .offers, .needs   its strong, weak and undefined device symbols
#   <key>.kernels    the kernels that it defines
#   <key>.variables  the device variables that it defines, constants left out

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
  set(copy "")
  set(link "")
  set(assemble "")
  foreach(key IN LISTS keys)
    set(place "${${key}.place}")
    list(POP_FRONT place file at size)
    set(fatbin "${store}/modules/${key}.fatbin")
    _cuweld_queue(
      copy dd "if=${file}" "of=${fatbin}" bs=1M iflag=skip_bytes,count_bytes skip=${at} count=${size} status=none
    )
    _cuweld_read_fatbin(${key} "${file}" ${at} ${size})
    # Symbols may differ between architectures. nvlink -r unpacks the code for one.
    _cuweld_needs_lto(${key} only_lto)
    string(REGEX MATCHALL "sm_[0-9a-z]+" numbers "${${key}.codes}")
    if(NOT numbers)
      set(numbers "${${key}.codes}")
    endif()
    list(TRANSFORM numbers REPLACE "^[a-z]+_" "")
    list(REMOVE_DUPLICATES numbers)
    if(${key}.id MATCHES "${device_runtime_id}")
      list(GET numbers -1 numbers)
    endif()
    foreach(number IN LISTS numbers)
      set(cubin "${work}/${key}.${number}.cubin")
      set(
        nvlink
        "${toolkit.bin}/nvlink"
        -r
        -w
        -arch=sm_${number}
        "${fatbin}"
      )
      list(APPEND cubins.${key} "${cubin}")
      if(only_lto)
        _cuweld_queue(link ${nvlink} -dlto "-nvvmpath=${toolkit.nvvm}" --emit-ptx -o "${cubin}.ptx")
        _cuweld_queue(assemble "${toolkit.bin}/ptxas" -c -O0 -arch=sm_${number} "${cubin}.ptx" -o "${cubin}")
      else()
        _cuweld_queue(link ${nvlink} -o "${cubin}")
      endif()
    endforeach()
  endforeach()
  _cuweld_job_limit(width)
  math(EXPR width "${width} * 2") # milliseconds each, and mostly spent starting
  foreach(queue IN ITEMS copy link assemble)
    _cuweld_run_queue(${queue} ${width})
    if(failed)
      _cuweld_explain_unreadable("${keys}" "${messages}")
    endif()
  endforeach()

  foreach(key IN LISTS keys)
    _cuweld_tool(table "${CMAKE_READELF}" --syms --wide ${cubins.${key}})
    file(REMOVE ${cubins.${key}})
    _cuweld_read_symbols(${key} "${table}")
    set(
      fields
      codes
      nvvm
      ptxas
      defines
      offers
      needs
      variables
      kernels
    )
    list(TRANSFORM fields PREPEND ${key}.)
    _cuweld_save("${store}/modules/${key}.cmake" ${fields})
  endforeach()
endfunction()

# A fat binary is a 16-byte header and then entries, each a header of its own and a payload.
function(_cuweld_read_fatbin key file at size)
  set(kind.1 compute)
  set(kind.2 sm)
  set(kind.8 lto)
  set(options_of.1 ptxas)
  set(options_of.8 nvvm)
  set(codes "")
  set(ptxas "")
  set(nvvm "")
  math(EXPR end "${at} + ${size}")
  math(EXPR at "${at} + 16")
  while(at LESS end)
    file(READ "${file}" header OFFSET ${at} LIMIT 64 HEX)
    _cuweld_number("${header}" 0 2 kind)
    _cuweld_number("${header}" 4 4 header_size)
    _cuweld_number("${header}" 8 8 payload_size)
    _cuweld_number("${header}" 20 4 options_at)
    _cuweld_number("${header}" 28 4 number)
    _cuweld_number("${header}" 42 1 flags)
    if(header_size LESS 64)
      _cuweld_stop("expected a fat binary entry at byte ${at} of ${file}; the file is damaged.")
    endif()
    math(EXPR variant "${flags} & 0x30")
    set(suffix.16 a)
    set(suffix.32 f)
    if(DEFINED kind.${kind})
      list(APPEND codes ${kind.${kind}}_${number}${suffix.${variant}})
    endif()
    if(DEFINED options_of.${kind} AND options_at GREATER 0)
      math(EXPR options_at "${at} + ${options_at}")
      file(READ "${file}" extent OFFSET ${options_at} LIMIT 8 HEX)
      _cuweld_number("${extent}" 0 4 text_at)
      _cuweld_number("${extent}" 4 4 length)
      if(length GREATER 0)
        math(EXPR text_at "${at} + ${text_at}")
        _cuweld_text("${file}" ${text_at} ${length} ${options_of.${kind}})
      endif()
    endif()
    math(EXPR at "${at} + ${header_size} + ${payload_size}")
  endwhile()
  _cuweld_put(${key}.codes ${codes})
  _cuweld_put(${key}.nvvm "${nvvm}")
  _cuweld_put(${key}.ptxas "${ptxas}")
endfunction()

function(_cuweld_read_symbols key table)
  # In a cubin, st_other gives the memory space: 0x10 is a kernel, 0x40 shared memory (never linked).
  string(REGEX REPLACE "\\[<other>: (0x)?([0-9a-f]+)\\]" "space=\\2" table "${table}")
  string(REGEX REPLACE "<processor specific>: 13" "OBJECT" table "${table}")
  string(REGEX MATCHALL "(FUNC|OBJECT) +(LOCAL|GLOBAL|WEAK) [^\n]*" rows "${table}")
  list(FILTER rows EXCLUDE REGEX " space=4")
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
  _cuweld_drop_constants(${key})
endfunction()

# True for a module that nvlink takes only with -dlto.
function(_cuweld_needs_lto key out)
  set(${out} FALSE PARENT_SCOPE)
  if("${${key}.codes}" MATCHES "lto_" AND NOT "${${key}.codes}" MATCHES "sm_")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()
