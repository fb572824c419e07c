# Finds device functions and variables in source text. It leaves out whatever it is unsure of.
include("${CMAKE_CURRENT_LIST_DIR}/device-sources.cmake")

# The code of <file> with <macros> spelt out, and without what could be taken for a parameter list.
function(_cuweld_device_code file macros out)
  _cuweld_read_code("${file}" code _ _)
  if(macros)
    list(JOIN macros "|" macros)
    string(REGEX REPLACE "([^A-Za-z0-9_])(${macros})([ \n])" "\\1__device__\\3" code "${code}")
  endif()
  string(
    REGEX REPLACE
    "(__declspec|__align__|alignas|__attribute__) *\\(+[^()]*\\(?[^()]*\\)+"
    " "
    code
    "${code}"
  )
  string(REGEX REPLACE "\\( *\\* *([A-Za-z0-9_]+) *\\) *\\([^()]*\\)" " \\1" code "${code}")
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# Sets found_<group> to what <file> says. Functions end in "()"; methods are Class::name().
#   defined   has a body or storage here, for other files to use
#   local     has a body or storage here, of any linkage, by its last name
#   declared  is named here without either, by its last name
#   state     "<kind> <name>" for each variable that can change; the kind is inline or plain
function(_cuweld_parse_file file macros)
  # Each declaration with an execution or memory space, up to its semicolon or opening brace.
  _cuweld_device_code("${file}" "${macros}" code)
  string(REGEX REPLACE "[@{}]" "\\0\n" code "${code}")
  string(REGEX MATCHALL "\n[^@{}\n]*__(device|constant|managed)__[^@{}]*[@{]" all "${code}")
  string(REPLACE "\n" " " all "${all}")
  list(TRANSFORM all PREPEND " ")

  # Each becomes "<what precedes the name>|<name>|<@ or {>".
  set(name "[A-Za-z_][A-Za-z0-9_:]*")
  list(TRANSFORM all REPLACE "^([^(=]*[ *&])(${name}) *\\(.*([@{])$" "\\1|\\2()|\\3")
  list(TRANSFORM all REPLACE "^([^(=|]*[ *&])(${name}) *(=.*|{)$" "\\1|\\2|{")
  list(
    TRANSFORM all
    REPLACE "^([^(=|]* extern [^(=|]*[ *&]| extern [^(=|]*[ *&])(${name}) *@$" "\\1|\\2|@"
  )
  list(TRANSFORM all REPLACE "^([^(=|]*[ *&])(${name}) *@$" "\\1|\\2|{")
  list(FILTER all INCLUDE REGEX "^[^|]*\\|[^|]+\\|[@{]$")
  list(FILTER all EXCLUDE REGEX "\\|(__|operator)| __shared__ ")

  foreach(group IN ITEMS local defined state)
    set(found_${group} "${all}")
    list(FILTER found_${group} INCLUDE REGEX "{$")
  endforeach()
  set(found_declared "${all}")
  list(FILTER found_declared INCLUDE REGEX "@$")
  list(FILTER found_defined EXCLUDE REGEX " (static|inline|__forceinline__|constexpr|template)[ <]")
  list(FILTER found_state EXCLUDE REGEX "\\(\\)| (const|constexpr) [^*]*\\|")
  list(TRANSFORM found_state REPLACE "^.* (inline|template)[ <][^|]*\\|(.+)\\|.$" "inline \\2")
  list(TRANSFORM found_state REPLACE "^.*\\|(.+)\\|.$" "plain \\1")
  list(TRANSFORM found_defined REPLACE "^.*\\|(.+)\\|.$" "\\1")
  list(TRANSFORM found_declared REPLACE "^.*[|:]([^|:]+)\\|.$" "\\1")
  list(TRANSFORM found_local REPLACE "^.*[|:]([^|:]+)\\|.$" "\\1")
  return(PROPAGATE found_declared found_local found_defined found_state)
endfunction()

# Sets the same variables, parsing each file once however many targets include it.
function(_cuweld_scan_file file macros)
  string(MD5 key "${file};${macros}")
  get_property(known GLOBAL PROPERTY _CUWELD_SCAN.${key}.state SET)
  if(NOT known)
    _cuweld_parse_file("${file}" "${macros}")
  endif()
  foreach(group IN ITEMS declared local defined state)
    if(known)
      get_property(found_${group} GLOBAL PROPERTY _CUWELD_SCAN.${key}.${group})
    else()
      set_property(GLOBAL PROPERTY _CUWELD_SCAN.${key}.${group} "${found_${group}}")
    endif()
    set(found_${group} "${found_${group}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets the global properties _CUWELD_<SOURCES|MACROS|DEFINED|LOCAL|DECLARED|STATE>_OF.<target>.
# Each entry of STATE is "<variable> of <target or header>": the same entry is the same variable.
function(_cuweld_scan_target target)
  get_property(known GLOBAL PROPERTY _CUWELD_SOURCES_OF.${target} SET)
  if(known)
    return()
  endif()
  _cuweld_device_files("${target}" sources headers macros)
  foreach(group IN ITEMS declared local defined state)
    set(${group} "")
  endforeach()
  foreach(file IN LISTS headers sources)
    _cuweld_scan_file("${file}" "${macros}")
    if(file IN_LIST sources)
      list(TRANSFORM found_state APPEND " of ${target}")
    else()
      set(found_defined "")
      list(FILTER found_state INCLUDE REGEX "^inline ")
      list(TRANSFORM found_state APPEND " of ${file}")
    endif()
    foreach(group IN ITEMS declared local defined state)
      if(found_${group})
        list(APPEND ${group} ${found_${group}})
      endif()
    endforeach()
  endforeach()
  list(TRANSFORM state REPLACE "^[a-z]+ (.+)" "\\1")
  foreach(
    group
    IN
    ITEMS sources macros declared local defined state
  )
    string(TOUPPER ${group} key)
    list(REMOVE_DUPLICATES ${group})
    set_property(GLOBAL PROPERTY _CUWELD_${key}_OF.${target} "${${group}}")
  endforeach()
endfunction()

# Sets <out> to whether <file> uses <symbol> outside any #if: a variable anywhere, a function in the
# body of a kernel or device function.
function(_cuweld_uses file macros symbol out)
  set(${out} FALSE PARENT_SCOPE)
  _cuweld_device_code("${file}" "${macros}" code)
  string(REGEX MATCH "(([A-Za-z0-9_]+)::)?([A-Za-z0-9_]+)(\\(\\))?$" _ "${symbol}")
  set(class "${CMAKE_MATCH_2}")
  set(name "${CMAKE_MATCH_3}")
  set(call "${CMAKE_MATCH_4}")
  if(NOT code MATCHES "${name}" OR NOT code MATCHES "${class}")
    return()
  endif()
  string(REGEX REPLACE "__(device|constant|managed|global)__[^@{}]*@" "@" code "${code}")
  set(before "[^A-Za-z0-9_.>]")
  if(class)
    set(before "[^A-Za-z0-9_]")
  endif()
  set(after "[^A-Za-z0-9_]")
  if(call)
    set(after " *\\(")
  endif()
  string(REGEX REPLACE "${before}${name}${after}" " __use " code "${code}")
  string(REGEX MATCHALL "[{}]|__(use|if|endif) |__(device|global)__" marks "${code}")

  set(depth 0)
  set(conditions 0)
  set(device_from "") # the depth of the device function that is open or about to open
  foreach(mark IN LISTS marks)
    if(mark STREQUAL "{")
      math(EXPR depth "${depth} + 1")
    elseif(mark STREQUAL "}")
      math(EXPR depth "${depth} - 1")
      if(depth EQUAL device_from)
        set(device_from "")
      endif()
    elseif(mark STREQUAL "__if ")
      math(EXPR conditions "${conditions} + 1")
    elseif(mark STREQUAL "__endif ")
      math(EXPR conditions "${conditions} - 1")
    elseif(mark STREQUAL "__use ")
      if(conditions EQUAL 0 AND depth GREATER 0 AND (NOT call OR depth GREATER device_from))
        set(${out} TRUE PARENT_SCOPE)
        return()
      endif()
    elseif(device_from STREQUAL "")
      set(device_from ${depth})
    endif()
  endforeach()
endfunction()
