# Loads CMake's own rules for the host language _cuweld_language. For clang-cl they stop at the sight
# of a CUDA compiler with GNU-style options, so that one is hidden meanwhile.
if("x${CMAKE_CUDA_COMPILER_ID} ${CMAKE_CUDA_SIMULATE_ID}" STREQUAL "xClang MSVC")
  include("${CMAKE_CURRENT_LIST_DIR}/require-cl.cmake")
  unset(CMAKE_CUDA_COMPILER_FRONTEND_VARIANT)
  include("${CMAKE_ROOT}/Modules/CMake${_cuweld_language}Information.cmake")
  set(CMAKE_CUDA_COMPILER_FRONTEND_VARIANT GNU)
else()
  include("${CMAKE_ROOT}/Modules/CMake${_cuweld_language}Information.cmake")
endif()
unset(_cuweld_language)
