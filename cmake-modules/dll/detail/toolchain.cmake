include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/fail.cmake")

# Finds the language to compile probes in, the machine it builds for, and the tool that makes import
# libraries with its style: dlltool, link or lld-link.
function(_cuweld_dll_toolchain out_language out_machine out_style out_tool)
  set(language "")
  foreach(candidate IN ITEMS CUDA C CXX)
    if(CMAKE_${candidate}_COMPILER_LOADED)
      set(language ${candidate})
    endif()
  endforeach()
  if(NOT language)
    _cuweld_dll_fail("expected C, CXX or CUDA to be enabled, got none. Call project() first.")
  elseif(NOT (WIN32 OR CYGWIN OR MSYS))
    _cuweld_dll_fail(
      "expected a build for Windows, got one for ${CMAKE_SYSTEM_NAME}. "
      "Put the call under if(WIN32 OR CYGWIN)."
    )
  endif()

  set(
    architecture
    "${CMAKE_${language}_COMPILER_ARCHITECTURE_ID}${CMAKE_${language}_COMPILER_TARGET}"
  )
  if(architecture STREQUAL "" AND NOT MSVC)
    execute_process(
      COMMAND "${CMAKE_${language}_COMPILER}" -dumpmachine
      OUTPUT_VARIABLE architecture
      ERROR_QUIET
    )
  endif()
  string(TOLOWER "${architecture}" architecture)
  set(machines x86 x64)
  if(architecture MATCHES "^(arm|aarch64)" AND NOT architecture MATCHES "^arm64ec")
    set(machines arm arm64)
  endif()
  math(EXPR index "${CMAKE_SIZEOF_VOID_P} / 8")
  list(GET machines ${index} machine)

  if(MSVC OR "${CMAKE_${language}_SIMULATE_ID}" MATCHES "^MSVC$")
    set(variable CMAKE_LINKER)
    set(style link)
    execute_process(COMMAND "${CMAKE_LINKER}" --version OUTPUT_VARIABLE version ERROR_QUIET)
    if(version MATCHES "LLD")
      set(style lld-link)
    endif()
  else()
    set(variable CMAKE_DLLTOOL)
    set(style dlltool)
  endif()
  if(NOT ${variable})
    _cuweld_dll_fail("expected ${variable} to name the toolchain's ${style}, got \"${${variable}}\".")
  endif()

  set(${out_language} ${language} PARENT_SCOPE)
  set(${out_machine} ${machine} PARENT_SCOPE)
  set(${out_style} ${style} PARENT_SCOPE)
  set(${out_tool} "${${variable}}" PARENT_SCOPE)
endfunction()
