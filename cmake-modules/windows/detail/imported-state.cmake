# Stops the configure where an imported archive with device variables is linked into two binaries of
# one process. It has no sources to read, but its objects register each variable with the runtime.
function(_cuweld_check_imported_state binary libraries)
  list(PREPEND libraries "${binary}")
  list(REMOVE_DUPLICATES libraries)
  foreach(holder IN LISTS libraries)
    get_property(type TARGET "${holder}" PROPERTY TYPE)
    if(NOT type MATCHES "EXECUTABLE|SHARED|MODULE")
      continue()
    endif()
    _cuweld_members("${holder}" archives)
    _cuweld_of_type("." "${archives}" built)
    list(REMOVE_ITEM archives "${holder}" ${built})
    _cuweld_rdc_members("${archives}" archives)
    foreach(archive IN LISTS archives)
      if(NOT DEFINED first.${archive})
        set(first.${archive} "${holder}")
        continue()
      endif()
      get_property(file TARGET "${archive}" PROPERTY LOCATION)
      if(EXISTS "${file}")
        file(STRINGS "${file}" found REGEX "__cudaRegister(Managed)?Var" LIMIT_COUNT 1)
        if(found)
          message(
            FATAL_ERROR
            "Cuweld: device variables cannot cross a DLL's boundary: the variables of ${archive} "
            "would exist twice, in ${first.${archive}} and in ${holder}.\n"
            "Link it into one of them only. If a copy in each is intended, set the target property "
            "CUWELD_PRIVATE_DEVICE_VARIABLES of ${binary} to ON."
          )
        endif()
      endif()
    endforeach()
  endforeach()
endfunction()
