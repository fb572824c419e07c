# A target takes its policies from the function that makes it, and should have those of the project
# that called. Each public command that makes targets includes this file, with NO_POLICY_SCOPE,
# to note the caller's settings for _cuweld_as_caller.
if(_cuweld_has_caller_policies)
  return()
endif()
set(_cuweld_has_caller_policies TRUE)

get_property(policies GLOBAL PROPERTY _CUWELD_POLICIES)
if(NOT policies)
  # Those that a target records, from CMake 3.11 to 4.4; and every later one.
  set(
    policies
    "073;076;081;083;095;099;104;105;108;112;113;119;131;142;154;155;156;157;160;162;179"
  )
  list(APPEND policies "181;182;195;199;200;202;203;204;209;210;211;214;215;216")
  foreach(number RANGE 217 299)
    list(APPEND policies ${number})
  endforeach()
  foreach(number IN LISTS policies)
    if(POLICY CMP0${number})
      set_property(GLOBAL APPEND PROPERTY _CUWELD_POLICIES CMP0${number})
    endif()
  endforeach()
  get_property(policies GLOBAL PROPERTY _CUWELD_POLICIES)
endif()

# PARENT_SCOPE is undocumented; CMake's own modules use it to ask about their callers.
foreach(policy IN LISTS policies)
  cmake_policy(GET ${policy} CMAKE_POLICY_DEFAULT_${policy} PARENT_SCOPE)
endforeach()
