# Stops where C or C++ has GNU-style options, as the links would then mix two styles the other way.
foreach(_cuweld_host IN ITEMS C CXX)
  if("x${CMAKE_${_cuweld_host}_COMPILER_FRONTEND_VARIANT}" STREQUAL "xGNU")
    message(
      FATAL_ERROR
      "Cuweld: cuweld-msvc-clang.cmake expected cl or clang-cl for ${_cuweld_host}, got "
      "${CMAKE_${_cuweld_host}_COMPILER}. With clang++ for both C++ and CUDA, drop this file and use "
      "CMake 3.29 or later."
    )
  endif()
endforeach()
