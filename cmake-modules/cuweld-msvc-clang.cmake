#[=======================================================================[.rst:
cuweld-msvc-clang
-----------------

Build C and C++ with ``cl`` or ``clang-cl``, and CUDA with ``clang++``.

.. code-block:: cmake

  include(<cuweld>/cuweld-msvc-clang.cmake)
  project(app CXX CUDA)

or, for an unedited project, ``-DCMAKE_PROJECT_INCLUDE_BEFORE=<cuweld>/cuweld-msvc-clang.cmake``.

On its own CMake refuses this pair, or passes ``/machine:x64`` to ``clang++``. With this file
``clang++`` only compiles: every program, DLL and archive is made by ``CMAKE_LINKER`` and
``CMAKE_AR``. It changes nothing where CUDA is compiled by nvcc, for MinGW or for another system.

It replaces private parts of CMake, so it stops on a version that it was not tested with.
#]=======================================================================]

# Before widening this range, run tests/windows with the new version in CUWELD_TEST_CMAKES.
if(CMAKE_VERSION VERSION_LESS 3.25 OR NOT CMAKE_VERSION VERSION_LESS 4.5)
  message(
    FATAL_ERROR
    "Cuweld: cuweld-msvc-clang.cmake replaces private parts of CMake: expected CMake 3.25 to 4.4, "
    "got ${CMAKE_VERSION}. Use one of those, or a newer Cuweld, or drop this file and use nvcc."
  )
endif()

if(CMAKE_CUDA_COMPILER_LOADED AND NOT _CUWELD_MSVC_CLANG)
  message(
    FATAL_ERROR
    "Cuweld: expected cuweld-msvc-clang.cmake before the project() that enables CUDA, got it after. "
    "Move the include() up."
  )
endif()

if(NOT _CUWELD_MSVC_CLANG)
  set(_CUWELD_MSVC_CLANG TRUE)
  # CMake looks here before its own Modules folder for the files that set a language up.
  list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/windows/detail/modules")

  # A try_compile is a project of its own, and may come after the user has replaced the module path.
  set(CMAKE_PROJECT_CMAKE_TRY_COMPILE_INCLUDE_BEFORE "${CMAKE_CURRENT_LIST_FILE}")
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_PROJECT_CMAKE_TRY_COMPILE_INCLUDE_BEFORE)
endif()
