set(_cuweld_language CXX)
include("${CMAKE_CURRENT_LIST_DIR}/../host-information.cmake")
