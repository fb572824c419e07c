# Some inputs bring a device link of their own: a vendor's archive, or an object merged by ld -r.
# Linking their modules again takes time and a toolkit as new as the vendor's, so they are left to
# register by themselves wherever that is safe.

# Moves such modules from `own_modules` to `apart_modules`.
function(_cuweld_set_prelinked_apart)
  set(apart_modules "")
  set(distinct "${linked_by_others}")
  list(REMOVE_DUPLICATES distinct)
  # Their registration fails when two links, or two binaries of a process, hold one module.
  set(safe FALSE)
  if(distinct STREQUAL "${linked_by_others}" AND NOT setting.TYPE STREQUAL "SHARED_LIBRARY")
    set(safe TRUE)
  endif()
  foreach(key IN LISTS lower_modules foreign_modules)
    if(${key}.id IN_LIST distinct)
      set(safe FALSE)
    endif()
  endforeach()

  foreach(key IN LISTS own_modules)
    set(id "${${key}.id}")
    if(id IN_LIST distinct)
      set(file "${file_of.${id}}")
      _cuweld_is_sealed("${id}" "${file}" sealed)
      if(sealed OR (safe AND file IN_LIST archives AND NOT DEFINED "target_of.${file}"))
        list(APPEND apart_modules ${key})
        _cuweld_put(${key}.sealed ${sealed})
      endif()
    endif()
  endforeach()
  list(REMOVE_ITEM own_modules ${apart_modules} "")
  return(PROPAGATE own_modules apart_modules)
endfunction()

# True if one object holds both the module and its device link, which no linker option can part.
function(_cuweld_is_sealed id file out)
  if(NOT DEFINED "sealed_in.${file}")
    set(members "0:${file}")
    if(file IN_LIST archives)
      _cuweld_archive_members("${file}" members)
    endif()
    set(ids "")
    foreach(member IN LISTS members)
      string(REGEX MATCH "^([0-9]+):(.+)" member "${member}")
      if(member)
        set(name "${CMAKE_MATCH_1}.${CMAKE_MATCH_2}")
        _cuweld_locate_modules("${CMAKE_MATCH_2}" ${CMAKE_MATCH_1} places)
        if(places)
          list(APPEND ids ${linked_in.${name}})
        endif()
      endif()
    endforeach()
    _cuweld_put("sealed_in.${file}" ${ids})
  endif()
  set(${out} FALSE PARENT_SCOPE)
  if(file STREQUAL "" OR id IN_LIST "sealed_in.${file}") # without a file, its symbols are local
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Where the binary's device code calls one of those modules, they all join its device link after all.
function(_cuweld_reclaim_prelinked)
  set(called FALSE)
  set(free "")
  foreach(key IN LISTS apart_modules)
    if(NOT ${key}.sealed)
      list(APPEND free ${key})
    endif()
    if(key IN_LIST own_modules AND ${key}.sealed)
      _cuweld_stop(
        "its device code calls ${${key}.id} of ${file_of.${${key}.id}}, which was merged with a "
        "device link of its own.\nLink the objects as they were before ld -r."
      )
    elseif(key IN_LIST own_modules)
      set(called TRUE)
    endif()
  endforeach()
  if(called)
    list(APPEND own_modules ${free})
    list(REMOVE_DUPLICATES own_modules)
    list(REMOVE_ITEM apart_modules ${free})
    _cuweld_resolve_calls()
  endif()
  return(
    PROPAGATE own_modules apart_modules copied_modules forced_ids words
  )
endfunction()
