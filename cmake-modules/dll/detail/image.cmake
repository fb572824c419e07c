# Reads the headers of a PE image. The functions share the caller's `image_*` variables.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/fail.cmake")

function(_cuweld_dll_require_size end)
  if(end GREATER image_SIZE)
    _cuweld_dll_fail(
      "\"${image_FILE}\" is cut short: expected at least ${end} bytes, got ${image_SIZE}. "
      "Copy the DLL again."
    )
  endif()
endfunction()

# Sets <out> to the <count> little-endian numbers of <width> bytes (2 or 4) at <offset>, as 0x….
function(_cuweld_dll_numbers out offset width count)
  math(EXPR offset "${offset}")
  math(EXPR length "${width} * ${count}")
  math(EXPR end "${offset} + ${length}")
  _cuweld_dll_require_size(${end})
  set(numbers "")
  if(length GREATER 0)
    file(READ "${image_FILE}" hex OFFSET ${offset} LIMIT ${length} HEX)
    if(width EQUAL 2)
      string(REGEX REPLACE "(..)(..)" ";0x\\2\\1" numbers "${hex}")
    else()
      string(REGEX REPLACE "(..)(..)(..)(..)" ";0x\\4\\3\\2\\1" numbers "${hex}")
    endif()
    string(SUBSTRING "${numbers}" 1 -1 numbers)
  endif()
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# Sets each variable after <width> to the next number from <offset> on, in decimal.
function(_cuweld_dll_fields offset width)
  list(LENGTH ARGN count)
  _cuweld_dll_numbers(numbers "${offset}" ${width} ${count})
  foreach(field number IN ZIP_LISTS ARGN numbers)
    math(EXPR number "${number}")
    set(${field} ${number} PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to the offset of the COFF header, or stops if the file is no PE image.
function(_cuweld_dll_find_header out)
  file(READ "${image_FILE}" magic LIMIT 4 HEX)
  if(magic MATCHES "^4d5a")
    _cuweld_dll_fields(60 4 signature_at)
    _cuweld_dll_fields(${signature_at} 4 signature)
    if(signature EQUAL 17744) # "PE\0\0"
      math(EXPR header "${signature_at} + 4")
      set(${out} ${header} PARENT_SCOPE)
      return()
    endif()
    set(found "a DOS or 16-bit image")
  elseif(magic STREQUAL "")
    set(found "an empty file")
  elseif(magic STREQUAL "7f454c46")
    set(found "an ELF file, which Windows cannot load")
  elseif(magic STREQUAL "213c6172")
    set(found "an archive or import library, which target_link_libraries takes as it is")
  else()
    set(found "a file that starts with the bytes ${magic} instead of \"MZ\"")
  endif()
  _cuweld_dll_fail("\"${image_FILE}\" is not a DLL: expected a PE image, got ${found}.")
endfunction()

# Sets image_FILE, _SIZE, _MACHINE, _EXPORTS (address), _EXPORTS_END, and for each number in
# image_SECTIONS, image_<n>_START, _END (addresses), _SHIFT (to the file offset), _STORED, _CODE.
function(_cuweld_dll_open image_FILE)
  if(IS_DIRECTORY "${image_FILE}")
    _cuweld_dll_fail("expected a DLL, got the folder \"${image_FILE}\".")
  elseif(NOT EXISTS "${image_FILE}")
    _cuweld_dll_fail("expected a DLL, got \"${image_FILE}\", which does not exist.")
  endif()
  file(SIZE "${image_FILE}" image_SIZE)
  _cuweld_dll_find_header(header)
  _cuweld_dll_fields(${header} 2 machine sections)
  _cuweld_dll_fields("${header} + 8" 4 symbols_at symbols)
  _cuweld_dll_fields("${header} + 16" 2 optional_size flags magic)
  math(EXPR is_dll "${flags} & 0x2000")
  if(NOT is_dll)
    _cuweld_dll_fail("\"${image_FILE}\" is not a DLL: expected a library, got a program.")
  endif()
  if(sections EQUAL 0 OR sections GREATER 96)
    _cuweld_dll_fail("\"${image_FILE}\" is damaged: expected 1 to 96 sections, got ${sections}.")
  endif()

  set(directories "${header} + 112")
  if(magic EQUAL 523) # PE32+
    set(directories "${header} + 128")
  endif()
  _cuweld_dll_fields("${directories}" 4 directory_count image_EXPORTS exports_size)
  if(directory_count EQUAL 0)
    set(image_EXPORTS 0)
  endif()
  math(EXPR image_EXPORTS_END "${image_EXPORTS} + ${exports_size}")

  set(image_SECTIONS "")
  foreach(n RANGE 1 ${sections})
    set(entry "${header} + 20 + ${optional_size} + 40 * (${n} - 1)")
    _cuweld_dll_fields("${entry} + 8" 4 size start stored offset _ _ _ flags)
    math(EXPR end "${offset} + ${stored}")
    _cuweld_dll_require_size(${end})
    if(size LESS stored)
      set(size ${stored})
    endif()
    math(EXPR end "${start} + ${size}")
    math(EXPR shift "${offset} - ${start}")
    math(EXPR stored "${start} + ${stored}")
    math(EXPR code "${flags} & 0x20000000")
    foreach(
      field
      IN
      ITEMS start end shift stored code
    )
      string(TOUPPER ${field} key)
      set(image_${n}_${key} ${${field}} PARENT_SCOPE)
    endforeach()
    list(APPEND image_SECTIONS ${n})
  endforeach()
  math(EXPR end "${symbols_at} + 18 * ${symbols}")
  _cuweld_dll_require_size(${end})

  math(EXPR machine "${machine}" OUTPUT_FORMAT HEXADECIMAL)
  set(known_0x14c x86)
  set(known_0x8664 x64)
  set(known_0x1c4 arm)
  set(known_0xaa64 arm64)
  set(image_MACHINE "machine ${machine}")
  if(DEFINED known_${machine})
    set(image_MACHINE ${known_${machine}})
  endif()
  foreach(
    key
    IN
    ITEMS FILE SIZE MACHINE EXPORTS EXPORTS_END SECTIONS
  )
    set(image_${key} "${image_${key}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets `section` to the section that holds <address>, or to 0. A macro, as it runs for each export.
macro(_cuweld_dll_section address)
  if(NOT (${address} GREATER_EQUAL image_${section}_START AND ${address} LESS image_${section}_END))
    set(section 0)
    foreach(n IN LISTS image_SECTIONS)
      if(${address} GREATER_EQUAL image_${n}_START AND ${address} LESS image_${n}_END)
        set(section ${n})
      endif()
    endforeach()
  endif()
endmacro()

# Sets `offset` to where the file stores <address>.
macro(_cuweld_dll_offset address)
  _cuweld_dll_section(${address})
  if(NOT ${address} LESS image_${section}_STORED)
    _cuweld_dll_fail(
      "\"${image_FILE}\" is damaged: expected its export table to point into the file, "
      "got the address ${address}."
    )
  endif()
  math(EXPR offset "${address} + ${image_${section}_SHIFT}")
endmacro()

# Sets `text` to the string at <address>. Patterns end at the NUL; MSVC's longest name has 4096 bytes.
macro(_cuweld_dll_text address)
  _cuweld_dll_offset(${address})
  file(READ "${image_FILE}" text OFFSET ${offset} LIMIT 4097)
  string(REGEX MATCH ".+" text "x${text}")
  string(SUBSTRING "${text}" 1 -1 text)
endmacro()
