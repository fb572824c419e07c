set(_cuweld_language C)
include("${CMAKE_CURRENT_LIST_DIR}/../host-information.cmake")
