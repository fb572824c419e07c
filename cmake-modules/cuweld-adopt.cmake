# Applies Cuweld to every target of an unedited project:
#
#   cmake -B build -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file>
include("${CMAKE_CURRENT_LIST_DIR}/cuweld.cmake")
set_property(GLOBAL PROPERTY _CUWELD_ADOPT TRUE)
_cuweld_schedule()
