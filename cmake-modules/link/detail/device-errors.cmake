# Turns a failed device link into its cause and remedy.

# A shared library may leave device functions to its users, as it may host functions. It then has
# no image, and the binary above links it.
function(_cuweld_handle_link_failure program messages)
  set(undefined "Undefined reference to|Unresolved extern [a-z]+|Undefined variable")
  if(
    messages MATCHES "${undefined}"
    AND setting.TYPE STREQUAL "SHARED_LIBRARY"
    AND setting.HAS_USERS
    AND NOT words MATCHES "--no-undefined(;|$)|-z;(-Wl,)?defs"
  )
    _cuweld_put(${program}.image "")
    _cuweld_put(${program}.lto none)
    _cuweld_put(${program}.lto_why "it needs device code from the binary that loads it")
    return()
  endif()

  foreach(key IN LISTS ${program}.modules)
    _cuweld_describe(${key} module)
    string(REPLACE "${store}/modules/${key}.fatbin" "${module}" messages "${messages}")
  endforeach()
  string(REGEX MATCHALL "[^\n]+" lines "${messages}")
  list(REMOVE_DUPLICATES lines)
  list(JOIN lines "\n" lines)
  message(NOTICE "${lines}")

  if(messages MATCHES "(${undefined}) '([^']+)'")
    set(symbol "${CMAKE_MATCH_2}")
    _cuweld_variable_name("${symbol}" name)
    set(caller "its device code")
    foreach(key IN LISTS ${program}.modules)
      if(symbol IN_LIST ${key}.needs)
        _cuweld_describe(${key} caller)
      endif()
    endforeach()
    _cuweld_stop(
      "undefined device reference: ${caller} uses ${name} (${symbol}), which nothing that it links "
      "defines as relocatable device code.\nLink the library that defines it; mark the definition "
      "__device__ and compile its file as CUDA, without CUDA_SEPARABLE_COMPILATION OFF."
    )
  elseif(messages MATCHES "max regcount")
    _cuweld_stop(
      "a kernel's register limit is below that of a function that it calls.\nBuild with device "
      "LTO (CUWELD_DEVICE_LTO=ON, no -G), or compile the function with -maxrregcount at that limit."
    )
  endif()
  _cuweld_stop("the device link failed.")
endfunction()

function(_cuweld_explain_duplicates clashes)
  list(GET clashes 0 clash)
  string(REPLACE " " ";" clash "${clash}")
  list(POP_FRONT clash symbol first second)
  _cuweld_variable_name("${symbol}" name)
  _cuweld_describe(${first} first)
  _cuweld_describe(${second} second)
  _cuweld_stop(
    "Multiple definition of '${symbol}' in device code: ${first} and ${second} both define ${name}.\n"
    "Define it in one file and declare it extern in the header, or make it inline (one for the "
    "program) or static (one for each file)."
  )
endfunction()

function(_cuweld_explain_unreadable keys messages)
  foreach(key IN LISTS keys)
    list(GET ${key}.place 0 file)
    if(DEFINED file_of.${${key}.id})
      set(file "${file_of.${${key}.id}}")
    endif()
    string(REPLACE "${store}/modules/${key}.fatbin" "${file}" messages "${messages}")
  endforeach()
  _cuweld_stop(
    "${toolkit.bin}/nvlink cannot read its device code:\n${messages}"
    "Link with a toolkit at least as new as the one that compiled it, which has its architectures."
  )
endfunction()
