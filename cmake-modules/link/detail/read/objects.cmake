# The units of an ELF file: an object, an archive's member or a shared library. A unit is a fat
# binary in the section __nv_relfatbin and, at the same place in the order, an id in __nv_module_id.
#
# Reads   setting.readelf, stamp.<file>
# Writes  object records:
#   .units      each as "<key> <id> <offset from the object's start> <size> <code>,<code>..."
#   .linked     the ids that a device link in it covers
#   .copies     one, if a cuweld_add_* target compiled it; else host
#   .is_hidden  whether it hides its symbols from other binaries
#   .stubs      the host functions that launch its kernels
#   .withheld   the strong symbols that it hides although it offers its others, as CUDA 13 has it do,
#               each as "<symbol> <offset of its visibility in the object>"
#   .constants  the names, without their scope, that are read-only data on the host
#   .named      a part of the symbol of each kernel that its host code names, and "?"; "" if it does not say
#   .source     the digest that its compilation noted (read/callable.cmake), or ""

set(OBJECT_FIELDS "units;linked;copies;is_hidden;stubs;withheld;constants;named;source")

# <places> are "<offset> <size> <file>"; a size of 0 is the whole file. Returns a record for each.
function(_cuweld_read_objects places out)
  list(TRANSFORM places REPLACE "^[0-9]+ [0-9]+ (.*)" "\\1" OUTPUT_VARIABLE files)
  set(distinct "${files}")
  list(REMOVE_DUPLICATES distinct)
  _cuweld_stamp("${distinct}")
  set(objects "")
  foreach(place file IN ZIP_LISTS places files)
    _cuweld_key("object ${place} ${stamp.${file}}" key)
    _cuweld_queue(${key} 0 _cuweld_scan_object is_queued "${place}")
    list(APPEND objects ${key})
  endforeach()
  _cuweld_run_jobs()
  set(${out} "${objects}" PARENT_SCOPE)
endfunction()

# An archive changes whenever one member does, so what was read is also kept by the object's content.
function(_cuweld_scan_object key scratch failure_out place)
  string(REGEX MATCH "^([0-9]+) ([0-9]+) (.*)" place "${place}")
  set(file "${CMAKE_MATCH_3}")
  set(origin "${file}")
  if(CMAKE_MATCH_1 GREATER 0)
    _cuweld_copy_bytes("${file}" ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} "${scratch}/member.o")
    set(file "${scratch}/member.o")
  endif()
  file(SHA1 "${file}" digest)
  _cuweld_key("object ${digest}" content)
  _cuweld_fetch(${content} is_known)
  if(NOT is_known)
    _cuweld_scan_units(${content} "${file}" "${origin}" "${scratch}")
    _cuweld_scan_host_symbols(${content} "${file}")
    _cuweld_noted_source(${digest} source)
    _cuweld_set(${content}.source ${source})
    list(TRANSFORM OBJECT_FIELDS PREPEND ${content}. OUTPUT_VARIABLE fields)
    _cuweld_keep(${content} "${fields}" "")
  endif()
  foreach(field IN LISTS OBJECT_FIELDS)
    set(${key}.${field} "${${content}.${field}}" CACHE INTERNAL "")
  endforeach()
  _cuweld_set(${key}.content ${content})
  list(TRANSFORM OBJECT_FIELDS PREPEND ${key}. OUTPUT_VARIABLE fields)
  _cuweld_keep(${key} "${fields};${key}.content" "")
endfunction()

function(_cuweld_scan_units record file origin scratch)
  _cuweld_read_ids("${file}" 0 ids linked)
  _cuweld_set(${record}.linked ${linked})
  _cuweld_find_sections("${file}" 0 __nv_relfatbin section .cuweld.one_copy mark .cuweld.sealed seal)
  if(NOT seal STREQUAL "")
    set(ids "")
  endif()
  _cuweld_set(${record}.copies host)
  if(NOT mark STREQUAL "")
    _cuweld_set(${record}.copies one)
  endif()
  set(places "")
  if(NOT section STREQUAL "")
    _cuweld_locate_fatbins("${file}" ${section} places)
  endif()
  set(units "")
  foreach(id place IN ZIP_LISTS ids places)
    if(NOT "${id}" MATCHES "^[A-Za-z0-9_$]+$" OR "${place}" STREQUAL "")
      _cuweld_stop("expected as many ids as units of device code in ${origin}; the file is damaged.")
    endif()
    string(REPLACE " " ";" range "${place}")
    _cuweld_describe_fatbin("${file}" ${range} ${id} "${scratch}" unit)
    list(APPEND units "${unit}")
  endforeach()
  _cuweld_set(${record}.units ${units})
endfunction()

# A unit as an object record lists it.
function(
  _cuweld_describe_fatbin
  file
  offset
  size
  id
  scratch
  out
)
  _cuweld_copy_bytes("${file}" ${offset} ${size} "${scratch}/unit")
  file(SHA1 "${scratch}/unit" digest)
  _cuweld_hash("${id} ${digest}" key)
  _cuweld_read_fatbin("${file}" ${offset} ${size} fatbin)
  list(JOIN fatbin.codes "," codes)
  set(${out} "${key} ${id} ${offset} ${size} ${codes}" PARENT_SCOPE)
endfunction()

function(_cuweld_scan_host_symbols record file)
  _cuweld_set(${record}.is_hidden FALSE)
  _cuweld_find_sections("${file}" 0 .cuweld manifest .dynamic dynamic .symtab table .nvHRKE named)
  if("${${record}.units}" STREQUAL "" OR NOT manifest STREQUAL "")
    return()
  endif()
  # Not nm, which first loads every compiler's plugin.
  set(wanted " (GLOBAL|WEAK) +[A-Z]+ +[0-9]+ (__fatbinwrap|.*__device_stub_)| GLOBAL +HIDDEN ")
  string(APPEND wanted "| OBJECT .* [0-9]+ [^ ]+$|[0-9]] [.](rodata|data[.]rel[.]ro)")
  string(APPEND wanted "|^ *[[] *[0-9a-f]+] +[^ ]+$")
  set(dumps --string-dump=.nvHRKE --string-dump=.nvHRKI)
  _cuweld_sift("${setting.readelf};--sections;--syms;--wide;${dumps};${file}" "${wanted}" stubs)
  if(NOT named STREQUAL "")
    set(named "${stubs}")
    list(FILTER named INCLUDE REGEX "^ *[0-9a-f]+ +[^ ]+$")
    list(TRANSFORM named REPLACE "^.*[ *]([^ *]+)[*]*$" "\\1")
    _cuweld_set(${record}.named ${named} ?)
  endif()
  list(FILTER stubs EXCLUDE REGEX "^ *[0-9a-f]+ +[^ ]+$")
  _cuweld_constants_among("${stubs}" constants)
  _cuweld_set(${record}.constants ${constants})

  if(dynamic STREQUAL "")
    set(withheld "${stubs}")
    set(offered "${stubs}")
    list(FILTER offered INCLUDE REGEX " GLOBAL +DEFAULT +[0-9]+ ")
    if(offered MATCHES " __fatbinwrap__nv_")
      # Clang hides only what it is told to, and never that symbol.
      if(stubs MATCHES " GLOBAL +HIDDEN +[0-9]" AND NOT offered MATCHES ";")
        _cuweld_set(${record}.is_hidden TRUE)
      endif()
      set(withheld "")
    elseif(stubs MATCHES " HIDDEN +[0-9]+ __fatbinwrap")
      _cuweld_set(${record}.is_hidden TRUE)
      set(withheld "")
    endif()
    list(FILTER stubs INCLUDE REGEX " (GLOBAL|WEAK) +DEFAULT +[0-9]+ .*__device_stub_")
    list(FILTER withheld INCLUDE REGEX " GLOBAL +HIDDEN ")
    list(TRANSFORM stubs REPLACE "^.* " "")
    _cuweld_set(${record}.stubs ${stubs})
    list(POP_FRONT table offset)
    set(places "")
    foreach(row IN LISTS withheld)
      string(REGEX MATCH "([0-9]+):.* ([^ ]+)$" row "${row}")
      math(EXPR at "${offset} + 24 * ${CMAKE_MATCH_1} + 5")
      list(APPEND places "${CMAKE_MATCH_2} ${at}")
    endforeach()
    _cuweld_set(${record}.withheld ${places})
  endif()
endfunction()

# Device code does not say what is const, but each variable's twin on the host does. <rows> are readelf's
# for the read-only sections and for the symbols of data.
function(_cuweld_constants_among rows out)
  set(sections "${rows}")
  list(FILTER sections INCLUDE REGEX "^ *[0-9]+ [.]")
  list(TRANSFORM sections REPLACE "^ *([0-9]+) .*" "\\1")
  foreach(index IN LISTS sections)
    set(kind_of.${index} constant_)
  endforeach()
  list(FILTER rows INCLUDE REGEX " OBJECT ")
  list(FILTER rows EXCLUDE REGEX " _Z[TG][^ ]*$")
  set(constant_names "")
  set(names "")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "([0-9]+) ([^ ]+)$" row "${row}")
    set(list ${kind_of.${CMAKE_MATCH_1}}names)
    _cuweld_variable_name("${CMAKE_MATCH_2}" name)
    string(REGEX MATCH "[^:]+$" name "${name}")
    string(APPEND ${list} ";${name}")
  endforeach()
  list(REMOVE_ITEM constant_names ${names} "")
  list(REMOVE_DUPLICATES constant_names)
  set(${out} "${constant_names}" PARENT_SCOPE)
endfunction()
