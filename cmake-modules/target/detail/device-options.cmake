# CMake evaluates $<DEVICE_LINK:...> only for its own device link, which is off. Each such
# expression is therefore repeated as one marked word of the host link, where the launcher finds it.

function(_cuweld_forward_device_options binaries libraries)
  foreach(target IN LISTS binaries)
    get_property(options TARGET "${target}" PROPERTY LINK_OPTIONS)
    if(options MATCHES "\\$<DEVICE_LINK:")
      _cuweld_mark_device_options("${options}" marked)
      set_property(TARGET "${target}" PROPERTY LINK_OPTIONS "${marked}")
    endif()
  endforeach()
  foreach(target IN LISTS libraries)
    get_property(options TARGET "${target}" PROPERTY INTERFACE_LINK_OPTIONS)
    if(options MATCHES "\\$<DEVICE_LINK:")
      _cuweld_mark_device_options("${options}" marked)
      set_property(
        TARGET "${target}"
        APPEND
        PROPERTY
          INTERFACE_LINK_OPTIONS
            "$<BUILD_INTERFACE:$<$<BOOL:$<TARGET_PROPERTY:_CUWELD_MODE>>:${marked}>>"
      )
    endif()
  endforeach()
endfunction()

function(_cuweld_mark_device_options text out)
  set(marked "")
  set(open "") # for each unclosed "$<", what closes it
  while(text MATCHES "^([^$>,]*)(\\$<DEVICE_LINK:|\\$<|[>,$])(.*)$")
    string(APPEND marked "${CMAKE_MATCH_1}")
    set(token "${CMAKE_MATCH_2}")
    set(text "${CMAKE_MATCH_3}")
    if(token STREQUAL "$<DEVICE_LINK:")
      set(token "-DCUWELD_DEVICE_OPTIONS=$<JOIN:$<1:")
      list(APPEND open ">,^>")
    elseif(token STREQUAL "$<")
      list(APPEND open ">")
    elseif(token STREQUAL "," AND open MATCHES "\\^>$") # as in CMake, a comma parts options
      set(token "^")
    elseif(token STREQUAL ">" AND NOT open STREQUAL "")
      list(POP_BACK open token)
    endif()
    string(APPEND marked "${token}")
  endwhile()
  set(${out} "${marked}${text}" PARENT_SCOPE)
endfunction()
