# The entry for find_package(cuweld).
include("${CMAKE_CURRENT_LIST_DIR}/cuweld.cmake")
