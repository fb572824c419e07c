# A target takes its policies from the function that makes it, and should have those of the project
# that called. Each public command that makes targets includes this file, with NO_POLICY_SCOPE,
# to note the caller's settings for _cuweld_as_caller.
if(_cuweld_has_caller_policies)
  return()
endif()
set(_cuweld_has_caller_policies TRUE)

get_property(policies GLOBAL PROPERTY _CUWELD_POLICIES)
if(NOT policies)
  foreach(number RANGE 10072 19999)
    string(REGEX REPLACE "^1(....)" "CMP\\1" policy ${number})
    if(NOT POLICY ${policy})
      break()
    endif()
    list(APPEND policies ${policy})
  endforeach()
  set_property(GLOBAL PROPERTY _CUWELD_POLICIES ${policies})
endif()

# PARENT_SCOPE is undocumented; CMake's own modules use it to ask about their callers.
foreach(policy IN LISTS policies)
  cmake_policy(GET ${policy} CMAKE_POLICY_DEFAULT_${policy} PARENT_SCOPE)
endforeach()
