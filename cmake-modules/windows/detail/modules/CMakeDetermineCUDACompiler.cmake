# Identifies the CUDA compiler with CMake's own module.

set(_cuweld_unchosen "")
foreach(_cuweld_tool IN ITEMS AR LINKER MT)
  if(NOT CMAKE_${_cuweld_tool})
    list(APPEND _cuweld_unchosen ${_cuweld_tool})
  endif()
endforeach()

# CMake has clang++ build and link a program to identify it. That fails before CMake 3.31 with CUDA 13,
# which lacks the architectures that it tries. Give it a last try that needs only the host compile.
if(CMAKE_SYSTEM_NAME STREQUAL "Windows")
  set(CMAKE_CUDA_COMPILER_ID_TEST_FLAGS "-c --cuda-host-only -nocudainc -nocudalib -D__CUDACC__=")
  if(CMAKE_CUDA_COMPILER_TARGET)
    string(APPEND CMAKE_CUDA_COMPILER_ID_TEST_FLAGS " --target=${CMAKE_CUDA_COMPILER_TARGET}")
  endif()
endif()

# Up to 3.28, that module refuses Clang when WIN32 is set.
if(WIN32 AND CMAKE_VERSION VERSION_LESS 3.29)
  set(WIN32 FALSE)
  include("${CMAKE_ROOT}/Modules/CMakeDetermineCUDACompiler.cmake")
  set(WIN32 1)
else()
  include("${CMAKE_ROOT}/Modules/CMakeDetermineCUDACompiler.cmake")
endif()

# The first language to be identified picks the tools for all, and for clang++ CMake picks ar.
if(
  _cuweld_unchosen
  AND "x${CMAKE_CUDA_COMPILER_ID} ${CMAKE_CUDA_SIMULATE_ID}" STREQUAL "xClang MSVC"
)
  set(_cuweld_names_AR lib llvm-lib)
  set(_cuweld_names_LINKER link lld-link)
  set(_cuweld_names_MT mt llvm-mt)
  foreach(_cuweld_tool IN LISTS _cuweld_unchosen)
    # The linker beside lib is Microsoft's; the first `link` on the PATH may be that of Git's shell.
    get_filename_component(_cuweld_hint "${CMAKE_AR}" DIRECTORY)
    if(_cuweld_tool STREQUAL "AR")
      set(_cuweld_hint "")
    elseif(CMAKE_AR MATCHES "llvm-lib[^/]*$")
      list(REVERSE _cuweld_names_${_cuweld_tool})
    endif()
    unset(CMAKE_${_cuweld_tool})
    unset(CMAKE_${_cuweld_tool} CACHE)
    find_program(
      CMAKE_${_cuweld_tool}
      NAMES ${_cuweld_names_${_cuweld_tool}}
      HINTS "${_cuweld_hint}"
    )
    mark_as_advanced(CMAKE_${_cuweld_tool})
  endforeach()
  configure_file(
    "${CMAKE_ROOT}/Modules/CMakeCUDACompiler.cmake.in"
    "${CMAKE_PLATFORM_INFO_DIR}/CMakeCUDACompiler.cmake"
    @ONLY
  )
endif()
