# Lets one project be tested both ways. case_library and case_executable are Cuweld's commands with
# -DWRAPPED=ON; otherwise they are CMake's own, and the project knows nothing of Cuweld.
set(case_prefix "")
if(WRAPPED)
  find_package(cuweld REQUIRED)
  set(case_prefix cuweld_)
endif()

macro(case_library)
  cmake_language(CALL ${case_prefix}add_library ${ARGV})
endmacro()

macro(case_executable)
  cmake_language(CALL ${case_prefix}add_executable ${ARGV})
endmacro()
