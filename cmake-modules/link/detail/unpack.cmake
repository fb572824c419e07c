# Gets one architecture's relocatable machine code out of a module, whatever the module holds.

set(lz4_program "${CMAKE_CURRENT_LIST_DIR}/lz4.awk")

function(
  _cuweld_copy_bytes
  file
  offset
  size
  destination
  out
)
  set(range "skip=${offset};count=${size};iflag=skip_bytes,count_bytes;bs=1M;status=none")
  set(${out} dd "if=${file}" "of=${destination}" ${range} PARENT_SCOPE)
endfunction()

# Adds the commands that make <cubin> to the caller's queues `unpack` and `assemble`.
macro(_cuweld_queue_unpack key number cubin)
  _cuweld_unpack_command(${key} ${number} "${cubin}" command)
  _cuweld_queue(unpack ${command})
  if(command MATCHES "\\.ptx(;|$)")
    separate_arguments(own_options UNIX_COMMAND "${${key}.ptxas}")
    _cuweld_queue(assemble "${toolkit.bin}/ptxas" -c ${own_options} -arch=sm_${number} "${cubin}.ptx" -o "${cubin}")
  endif()
endmacro()

# A command that writes <cubin>, or <cubin>.ptx where the module has no machine code that fits.
function(_cuweld_unpack_command key number cubin out)
  set(fatbin "${store}/modules/${key}.fatbin")
  set(nvlink "${toolkit.bin}/nvlink" -w -arch=sm_${number} "${fatbin}")
  set(
    lto
    -dlto
    "-nvvmpath=${toolkit.nvvm}"
    --emit-ptx
    -o
    "${cubin}.ptx"
  )
  if(toolkit.relinks)
    _cuweld_needs_lto(${key} only_lto)
    if(only_lto)
      set(${out} ${nvlink} -r ${lto} PARENT_SCOPE)
    else()
      set(${out} ${nvlink} -r -o "${cubin}" PARENT_SCOPE)
    endif()
    return()
  endif()

  # The nvlink of CUDA 12 has no working -r, and no other tool of a minimal toolkit reads a fat binary.
  set(entries "${${key}.entries}")
  list(FILTER entries EXCLUDE REGEX "^lto_")
  list(SORT entries COMPARE NATURAL ORDER DESCENDING)
  foreach(entry IN LISTS entries)
    string(REPLACE " " ";" entry "${entry}")
    list(POP_FRONT entry code offset size packing)
    _cuweld_serves(${code} sm_${number} fits)
    if(NOT fits)
      continue()
    endif()
    set(file "${cubin}")
    if(code MATCHES "^compute_")
      string(APPEND file .ptx)
    endif()
    if(packing EQUAL 0)
      _cuweld_copy_bytes("${fatbin}" ${offset} ${size} "${file}" command)
    elseif(packing EQUAL 32)
      file(READ "${fatbin}" hex OFFSET ${offset} LIMIT ${size} HEX)
      file(WRITE "${cubin}.hex" "${hex}\n")
      set(
        command
        env
        LC_ALL=C
        awk
        -f
        "${lz4_program}"
        "${cubin}.hex"
        "${file}"
      )
    else()
      _cuweld_stop(
        "the module ${${key}.id} is compressed in a way that this toolkit cannot unpack.\n"
        "Compile it without --compress-mode, or link with CUDA 13."
      )
    endif()
    set(${out} "${command}" PARENT_SCOPE)
    return()
  endforeach()
  set(${out} ${nvlink} ${lto} PARENT_SCOPE)
endfunction()
