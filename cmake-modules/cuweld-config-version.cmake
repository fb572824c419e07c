# Tells find_package(cuweld <version>) whether this copy serves: one of the series asked for, and no
# older. A range says for itself which series will do.
include("${CMAKE_CURRENT_LIST_DIR}/cuweld-version.cmake")
set(PACKAGE_VERSION "${cuweld_VERSION}")
set(PACKAGE_VERSION_COMPATIBLE FALSE)
if(PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  return()
elseif(PACKAGE_FIND_VERSION_RANGE)
  if(
    PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION_MAX
    OR
      (
        PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION_MAX
        AND PACKAGE_FIND_VERSION_RANGE_MAX MATCHES "^INCLUDE$"
      )
  )
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
  endif()
elseif(PACKAGE_FIND_VERSION VERSION_GREATER_EQUAL _cuweld_series)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
  if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
  endif()
endif()
