# Registration calls every module's constructor ahead of time, so that no static initialiser runs
# before a kernel is known. The constructors are local symbols, which a link cannot name. Their
# addresses are read from the linked binary and written into the room at the end of its manifest.

# <rows>: from readelf, the section .nv_fatbin and symbols, where each file's locals follow its name.
function(_cuweld_record_constructors rows manifest)
  list(JOIN rows "\n" text)
  string(REGEX MATCH "([0-9]+)\\] \\.nv_fatbin " section "${text}")
  set(whole_program " ${CMAKE_MATCH_1} fatbinData| __cuda_gpubin_handle")
  string(REGEX REPLACE "[][]" "" text "${text}")
  string(REPLACE " FILE " ";" files "${text}")
  set(text "")
  foreach(symbols IN LISTS files)
    # A file compiled without RDC has a constructor of the same name, which registers by itself.
    if(NOT symbols MATCHES "${whole_program}")
      string(
        REGEX MATCHALL
        ": [^\n]* (_ZL24__sti____cudaRegisterAllv|__cuda_module_ctor)\n"
        found
        "${symbols}\n"
      )
      list(TRANSFORM found REPLACE "^:( [0-9a-f]+).*" "\\1")
      string(APPEND text ${found})
    endif()
  endforeach()
  string(REGEX MATCH "\nconstructors([ 0]*)" room "${manifest}")
  string(LENGTH "${CMAKE_MATCH_1}" room)
  string(LENGTH "${text}" length)
  # A module whose symbols were stripped before the link registers when its constructor runs.
  if(length EQUAL 0 OR length GREATER room)
    return()
  endif()

  file(WRITE "${work}/constructors" "${text}")
  _cuweld_sections("${output}" 0 .cuweld)
  list(GET section..cuweld 0 offset)
  string(FIND "${manifest}" "\nconstructors" at)
  math(EXPR offset "${offset} + ${at} + 13")
  _cuweld_tool(ignored dd "if=${work}/constructors" "of=${output}" oflag=seek_bytes seek=${offset} conv=notrunc status=none)
endfunction()
