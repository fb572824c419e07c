# Tells a module's device variables from its constants. A constant may exist twice; a variable not.

set(device_runtime_id "_cuda_device_runtime_")
set(
  toolkit_constant
  "^((cuda|thrust|cub|std|nvstd|cooperative_groups)::|__|_?\\$|precalc_xorwow|mrg32k3a|constant_[0-9]+$)"
)

# A variable's name as its source spells it, from its symbol.
function(_cuweld_variable_name symbol out)
  if(symbol MATCHES "^__nv_static_([0-9]+)_(.*)")
    math(EXPR length "${CMAKE_MATCH_1} + 1")
    string(SUBSTRING "${CMAKE_MATCH_2}" ${length} -1 symbol)
  endif()
  set(parts "${symbol}")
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
  endif()
  list(JOIN parts "::" name)
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

# Device code does not say what is const, but each variable's twin on the host does: a constant's
# is in read-only memory. What has no twin there, such as a function's static, stays a variable.
function(_cuweld_drop_constants key)
  set(symbols "${${key}.variables}")
  list(FILTER symbols EXCLUDE REGEX "^_ZT|[0-9N](4cuda3std|6thrust)")
  if(${key}.id MATCHES "${device_runtime_id}")
    set(symbols "")
  endif()
  set(variables "")
  foreach(symbol IN LISTS symbols)
    _cuweld_variable_name("${symbol}" name)
    if(name MATCHES "${toolkit_constant}")
      continue()
    endif()
    list(GET ${key}.place 0 file)
    _cuweld_host_data("${file}" data)
    string(REGEX MATCH "[A-Za-z0-9_]*$" last "${name}")
    string(REGEX MATCHALL "[\n0-9]${last}E? *\\|[^\n]*" twins "${data}")
    set(writable "${twins}")
    list(FILTER writable EXCLUDE REGEX "\\|\\.(rodata|data\\.rel\\.ro)")
    if(writable OR NOT twins OR symbol MATCHES "^_ZZ")
      list(APPEND variables "${symbol}")
    endif()
  endforeach()
  _cuweld_put(${key}.variables ${variables})
endfunction()

function(_cuweld_host_data file out)
  if(NOT DEFINED "host_data.${file}")
    execute_process(
      COMMAND "${CMAKE_NM}" -p --defined-only --format=sysv "${file}"
      OUTPUT_FILE "${work}/symbols"
      ERROR_QUIET
    )
    file(STRINGS "${work}/symbols" rows REGEX " OBJECT\\|")
    list(JOIN rows "\n" rows)
    set_property(GLOBAL PROPERTY "host_data.${file}" "\n${rows}")
    _cuweld_put("host_data.${file}" TRUE)
  endif()
  get_property(rows GLOBAL PROPERTY "host_data.${file}")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# The names of the module's variables that the user has not declared private to this binary.
function(_cuweld_shared_variables key symbols out)
  set(names "")
  # ALL leaves out a shared library's variables: its host code would go on using the first copy.
  if(
    NOT ${key}.stateless
    AND NOT (setting.PRIVATE MATCHES "^(ON|TRUE|ALL|1)$" AND key IN_LIST own_modules)
  )
    foreach(symbol IN LISTS symbols)
      _cuweld_variable_name("${symbol}" name)
      string(REGEX REPLACE "^.*::" "" last "${name}")
      if(NOT name IN_LIST setting.PRIVATE AND NOT last IN_LIST setting.PRIVATE)
        list(APPEND names "${name}")
      endif()
    endforeach()
  endif()
  set(${out} "${names}" PARENT_SCOPE)
endfunction()
