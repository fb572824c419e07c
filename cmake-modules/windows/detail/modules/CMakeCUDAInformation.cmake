# Loads CMake's own rules for CUDA, with Platform/CuweldMSVC-Clang-CUDA in place of its
# Platform/Windows-Clang-CUDA, which would turn the linker options of every language to GNU style.
if("x${CMAKE_CUDA_COMPILER_ID} ${CMAKE_CUDA_SIMULATE_ID}" STREQUAL "xClang MSVC")
  include("${CMAKE_CURRENT_LIST_DIR}/../require-cl.cmake")

  # Up to 3.28, CMake would give clang++ its settings for ELF here.
  include(Compiler/Clang)
  macro(__compiler_clang lang)
  endmacro()

  set(_cuweld_system "${CMAKE_EFFECTIVE_SYSTEM_NAME}")
  set(CMAKE_EFFECTIVE_SYSTEM_NAME CuweldMSVC)
  include("${CMAKE_ROOT}/Modules/CMakeCUDAInformation.cmake")
  set(CMAKE_EFFECTIVE_SYSTEM_NAME "${_cuweld_system}")
  unset(_cuweld_system)
else()
  include("${CMAKE_ROOT}/Modules/CMakeCUDAInformation.cmake")
endif()
