# Turns what readelf prints of a unit's machine code into its facts. Starts no process.
#
# Reads   no record
# Writes  these fields of the record that it is given:
#   .defines, .offers, .needs   its strong, weak and undefined device symbols
#   .kernels      those that it defines
#   .bulk         their bytes of machine code
#   .weights      "<bytes> <symbol>" for those of 1 KB or more that other units may define too
#   .data         the variables that it defines, the toolkit's constants left out
#   .names        their names in the source
#   .weak_data    those of them that other units may define too
#   .dynamic      the names of its extern __shared__ arrays
#   .traits       any of: pointers (takes the address of a function, or calls through one), statics
#                 (has a function's static variable), weak_statics (in an inline function), managed,
#                 constants (has variables in constant memory), cub (has kernels that CUB dispatches by the architecture of their image)
include_guard(GLOBAL)

set(SYMBOL_FIELDS "defines;offers;needs;kernels;bulk;weights;data;names;weak_data;dynamic;traits")
set(
  SUPPLIED_BY_THE_DRIVER
  "^(vprintf|vfprintf|malloc|free|__assertfail|__profile|__U[DF]T.*|\\.nv\\..*|__cuda_(syscall|sanitizer).*|cnp[A-Z].*)$"
)
set(
  TOOLKIT_CONSTANT
  "^((cuda|thrust|cub|std|nvstd|cooperative_groups)::|__(T[0-9]|cu|nv|unnamed|const|internal|func__|FUNCTION|PRETTY)|_?\\$|precalc_xorwow|mrg32k3a|constant_[0-9]+$)"
)

# A variable's name as its source spells it, from its symbol.
function(_cuweld_variable_name symbol out)
  if(symbol MATCHES "^__nv_static_([0-9]+)_(.*)")
    math(EXPR length "${CMAKE_MATCH_1} + 1")
    string(SUBSTRING "${CMAKE_MATCH_2}" ${length} -1 symbol)
  endif()
  set(name "${symbol}")
  if(symbol MATCHES "^_Z")
    set(parts "")
    while(symbol MATCHES "^[^0-9]*([0-9]+)(.+)")
      set(length ${CMAKE_MATCH_1})
      set(symbol "${CMAKE_MATCH_2}")
      string(SUBSTRING "${symbol}" 0 ${length} part)
      string(LENGTH "${part}" length)
      string(SUBSTRING "${symbol}" ${length} -1 symbol)
      if(NOT part MATCHES "^(_INTERNAL_|_GLOBAL__N|$)")
        list(APPEND parts "${part}")
      endif()
    endwhile()
    if(NOT parts STREQUAL "")
      list(JOIN parts "::" name)
    endif()
  endif()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

# The symbols of those <rows> that match <pattern>.
function(_cuweld_symbols_matching rows pattern out)
  list(FILTER rows INCLUDE REGEX "${pattern}")
  list(TRANSFORM rows REPLACE "^.* " "")
  list(FILTER rows EXCLUDE REGEX "${SUPPLIED_BY_THE_DRIVER}")
  list(REMOVE_DUPLICATES rows)
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

function(_cuweld_weigh_kernels rows bulk_out weights_out)
  list(FILTER rows INCLUDE REGEX " KERNEL ")
  list(TRANSFORM rows REPLACE " .*" "" OUTPUT_VARIABLE sizes)
  list(JOIN sizes " + " sum)
  math(EXPR bulk "${sum} + 0")
  list(FILTER rows INCLUDE REGEX "^[^ ][^ ][^ ][^ ]+ KERNEL +WEAK ")
  list(TRANSFORM rows REPLACE " .* " " ")
  set(${bulk_out} ${bulk} PARENT_SCOPE)
  set(${weights_out} "${rows}" PARENT_SCOPE)
endfunction()

# <text> is from `readelf --syms --wide --hex-dump=.nv.callgraph`, GNU's or LLVM's.
function(_cuweld_parse_symbols record text)
  # st_other gives the memory space: 0x10 is a kernel, 0x40 shared memory, 0x04 managed.
  string(REGEX REPLACE "\\[<other>?: (0x)?([0-9a-f]+)>?\\]" "space=\\2" text "${text}")
  string(REPLACE "<processor specific>: 13" "OBJECT" text "${text}")
  string(REGEX MATCHALL "[0-9a-fx]+ (FUNC|OBJECT) +(LOCAL|GLOBAL|WEAK) [^\n]*" rows "${text}")
  list(FILTER rows EXCLUDE REGEX " INTERNAL ") # ptxas's own constants
  _cuweld_symbols_matching("${rows}" " space=80 " constants)
  set(managed "${rows}")
  list(FILTER managed INCLUDE REGEX " space=2?4 ")
  list(TRANSFORM rows REPLACE "^0 OBJECT( .* space=40 +UND)" "0 DYNAMIC\\1")
  list(TRANSFORM rows REPLACE " OBJECT( .* space=40 )" " SHARED\\1")
  list(TRANSFORM rows REPLACE " FUNC( .* space=1)" " KERNEL\\1")
  _cuweld_weigh_kernels("${rows}" bulk weights)
  list(TRANSFORM rows REPLACE "^[^ ]+ ([A-Z]+) +([A-Z]+) .* ([^ ]+) +([^ ]+)$" "\\1 \\2 \\3 \\4")

  _cuweld_symbols_matching("${rows}" "^(FUNC|KERNEL|OBJECT) GLOBAL [0-9]" defines)
  _cuweld_symbols_matching("${rows}" " WEAK [0-9]|^SHARED GLOBAL [0-9]" offers)
  _cuweld_symbols_matching("${rows}" "^(FUNC|KERNEL|OBJECT|SHARED) GLOBAL UND " needs)
  _cuweld_symbols_matching("${rows}" "^KERNEL [A-Z]+ [0-9]" kernels)
  _cuweld_symbols_matching("${rows}" "^DYNAMIC " dynamic)
  _cuweld_symbols_matching("${rows}" "^OBJECT [A-Z]+ [0-9]" objects)
  list(FILTER objects EXCLUDE REGEX "^_ZT|[0-9N](4cuda3std|6thrust)")
  set(data "")
  set(names "")
  foreach(symbol IN LISTS objects)
    _cuweld_variable_name("${symbol}" name)
    if(NOT name MATCHES "${TOOLKIT_CONSTANT}")
      string(APPEND data ";${symbol}")
      string(APPEND names ";${name}")
    endif()
  endforeach()
  list(POP_FRONT data)
  list(POP_FRONT names)
  _cuweld_intersect("${data}" "${offers}" weak_data)

  set(traits "")
  # The call graph lists, behind three marks: calls, functions whose address is taken, and
  # functions that call through a pointer.
  string(REPEAT "[0-9a-f]" 8 word)
  string(REGEX MATCHALL "0x${word} ${word} ${word}( ${word} ${word})?" graph "${text}")
  list(TRANSFORM graph REPLACE "^[^ ]+( .*)" "\\1")
  string(REPLACE ";" "" graph "${graph}")
  string(REPLACE "feffffff 00000000 fdffffff 00000000 fcffffff" "" graph "${graph}")
  if(graph MATCHES " feffffff")
    list(APPEND traits pointers)
  endif()
  if(data MATCHES "(^|;)_ZZ")
    list(APPEND traits statics)
  endif()
  if(weak_data MATCHES "(^|;)_ZZ")
    list(APPEND traits weak_statics)
  endif()
  _cuweld_intersect("${constants}" "${data}" constants)
  if(NOT constants STREQUAL "")
    list(APPEND traits constants)
  endif()
  if(NOT managed STREQUAL "")
    list(APPEND traits managed)
  endif()
  set(dispatched "${kernels}")
  list(FILTER dispatched INCLUDE REGEX "^_ZN[^I]*(3cub|6thrust)")
  list(FILTER dispatched EXCLUDE REGEX "EmptyKernel")
  if(NOT dispatched STREQUAL "")
    list(APPEND traits cub)
  endif()
  foreach(field IN LISTS SYMBOL_FIELDS)
    set(${record}.${field} "${${field}}" CACHE INTERNAL "")
  endforeach()
endfunction()
