# For a plugin's module: takes the objects and archive members that its hosts already hold off the
# link line, so that the loader binds the module to the host's. Sets `host_modules`, the hosts'
# device code.

function(_cuweld_leave_out_hosts)
  set(index 0)
  foreach(host IN LISTS setting.HOSTS)
    _cuweld_visit_libraries("${host}" _cuweld_read_host_file)
    math(EXPR index "${index} + 1")
  endforeach()

  foreach(file IN LISTS objects archives)
    _cuweld_target_of("${file}" target)
    if(
      file MATCHES "libcuda(rt_static|devrt)\\.a$"
      OR (target STREQUAL setting.PLUGIN AND NOT setting.LINKED_IN)
    )
      continue()
    endif()
    _cuweld_members_in_hosts("${file}" members)
    if(members AND file IN_LIST objects)
      _cuweld_replace_input("${file}" "")
      list(REMOVE_ITEM objects "${file}")
    elseif(members)
      _cuweld_private_copy("${file}" copy)
      set("target_of.${copy}" "${target}" CACHE INTERNAL "")
      list(FIND archives "${file}" position)
      list(REMOVE_AT archives ${position})
      list(INSERT archives ${position} "${copy}")
      _cuweld_delete_members("${copy}" "${members}")
    endif()
  endforeach()
  string(REGEX REPLACE ";(-(Wl,-)?z;(-Wl,)?defs|-Wl,--?no-undefined)(;|$)" ";" words ";${words}")
  set(words ${words} -lc) # an input, should nothing else be left
  return(PROPAGATE words objects archives)
endfunction()

# Notes what host number `index` holds (held.) and what it offers to the loader (exported.).
function(_cuweld_read_host_file file)
  foreach(table IN ITEMS held exported)
    set(option.exported -D)
    execute_process(
      COMMAND "${CMAKE_NM}" -p -P --defined-only ${option.${table}} "${file}"
      OUTPUT_VARIABLE rows
      ERROR_QUIET
    )
    string(REGEX MATCHALL "\n[^ @\n]+" symbols "\n${rows}")
    string(REPLACE "\n" "" symbols "${symbols}")
    foreach(symbol IN LISTS symbols)
      set_property(GLOBAL PROPERTY held.${index}.${symbol} TRUE)
      set_property(GLOBAL PROPERTY ${table}.${index}.${symbol} TRUE)
    endforeach()
  endforeach()
  _cuweld_read_manifest("${file}" 0 manifest)
  _cuweld_read_modules("${file}" 0 keys)
  if(NOT file IN_LIST shared_libraries)
    set(via "")
  else()
    set(via "${file}")
  endif()
  _cuweld_note_library("${file}" "${manifest}" "${keys}")
  _cuweld_put(host_modules ${host_modules} ${keys})
endfunction()

# The hosts, by number, whose <table> has every one of <symbols>.
function(_cuweld_hosts_with table symbols out)
  set(found "")
  set(index 0)
  foreach(host IN LISTS setting.HOSTS)
    set(has FALSE)
    foreach(symbol IN LISTS symbols)
      get_property(has GLOBAL PROPERTY ${table}.${index}.${symbol})
      if(NOT has)
        break()
      endif()
    endforeach()
    if(has)
      list(APPEND found "${host}")
    endif()
    math(EXPR index "${index} + 1")
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# The members to leave out, last first, each as "<occurrence of its name>/<name>".
function(_cuweld_members_in_hosts file out)
  execute_process(
    COMMAND "${CMAKE_NM}" -p -P --defined-only "${file}"
    OUTPUT_VARIABLE rows
    ERROR_QUIET
  )
  # GNU nm heads a member with "archive[name]:", LLVM's with "name:".
  string(REGEX REPLACE "[^\n]*\\[([^\n]*)\\]:\n" "\\1:\n" members "${rows}")
  string(REGEX REPLACE "\n*([^\n]*):\n" ";\\1\n" members "${members}")
  if(file IN_LIST objects)
    set(members "object\n${rows}")
  endif()
  set(found "")
  foreach(member IN ITEMS ${members})
    string(REGEX MATCH "^[^\n]+" name "${member}")
    math(EXPR "occurrence.${name}" "0${occurrence.${name}} + 1")
    # A member is known by its strong symbols or, where it only registers itself, its initialiser.
    string(REGEX MATCHALL "\n[^ \n]+ [TDBR] " symbols "${member}")
    list(FILTER symbols EXCLUDE REGEX "^\n__fatbinwrap")
    if(NOT symbols)
      string(REGEX MATCHALL "\n(_GLOBAL__sub_I_|__fatbinwrap)[^ \n]+ . " symbols "${member}")
    endif()
    list(TRANSFORM symbols REPLACE "^\n([^ ]+) . $" "\\1")
    _cuweld_hosts_with(held "${symbols}" holders)
    _cuweld_hosts_with(exported "${symbols}" exporters)
    # Plain code that cannot be taken from every host is harmless as a second copy.
    if(
      NOT holders
      OR (NOT exporters STREQUAL setting.HOSTS AND NOT member MATCHES " [DBdb] |_GLOBAL__sub_I_")
    )
      continue()
    endif()
    if(NOT holders STREQUAL setting.HOSTS)
      set(others "${setting.HOSTS}")
      list(REMOVE_ITEM others ${holders})
      _cuweld_stop(
        "${name} of ${file} is part of ${holders} but not of ${others}, so one module cannot suit "
        "both.\nLink that library into every host with $<LINK_LIBRARY:WHOLE_ARCHIVE,...>, or make "
        "it a shared library."
      )
    endif()
    list(PREPEND found "${occurrence.${name}}/${name}")
    foreach(symbol IN LISTS symbols)
      set_property(GLOBAL PROPERTY left_out.${symbol} "${file}")
    endforeach()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_cuweld_delete_members archive members)
  set(first "")
  foreach(member IN LISTS members)
    if(member MATCHES "^1/(.*)")
      list(APPEND first "${CMAKE_MATCH_1}")
    elseif(member MATCHES "^([0-9]+)/(.*)")
      _cuweld_tool(ignored "${CMAKE_AR}" dN ${CMAKE_MATCH_1} "${archive}" "${CMAKE_MATCH_2}")
    endif()
  endforeach()
  _cuweld_tool(ignored "${CMAKE_AR}" ds "${archive}" ${first})
endfunction()

# What the module now needs from its hosts must be something that they export.
function(_cuweld_verify_hosts)
  _cuweld_tool(rows "${CMAKE_NM}" -P -D --undefined-only "${output}")
  string(REGEX MATCHALL "[^ @\n]+ U" symbols "${rows}")
  list(TRANSFORM symbols REPLACE " U$" "")
  foreach(symbol IN LISTS symbols)
    get_property(library GLOBAL PROPERTY left_out.${symbol})
    _cuweld_hosts_with(exported "${symbol}" exporters)
    if(library AND NOT exporters STREQUAL setting.HOSTS)
      _cuweld_stop(
        "it needs ${symbol} of ${library}. Its host holds that code but does not export it, and a "
        "second copy would have variables of its own.\nGive the symbol default visibility, or make "
        "the library a shared one."
      )
    endif()
  endforeach()
endfunction()
