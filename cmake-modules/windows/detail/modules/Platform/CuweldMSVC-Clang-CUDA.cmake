# Rules for CUDA that link as MSVC does and compile as clang++ does.

# Start from this CMake's rules for cl, so that manifests, response files and CMAKE_LINKER_TYPE work.
set(_cuweld_prologue "${CMAKE_PCH_PROLOGUE}")
set(_cuweld_depfile_flags "${CMAKE_DEPFILE_FLAGS_CUDA}")
include(Platform/Windows-MSVC)
__windows_compiler_msvc(CUDA)
set(CMAKE_PCH_PROLOGUE "${_cuweld_prologue}")
set(CMAKE_CUDA_LINK_MODE LINKER)
set(CMAKE_CUDA_STANDARD_LIBRARIES_INIT "${CMAKE_C_STANDARD_LIBRARIES_INIT}")
foreach(_cuweld_rule IN ITEMS LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
  foreach(_cuweld_folder IN LISTS CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES)
    string(
      REPLACE
      "<LINK_LIBRARIES>"
      "<LINK_LIBRARIES> -LIBPATH:\"${_cuweld_folder}\""
      CMAKE_CUDA_${_cuweld_rule}
      "${CMAKE_CUDA_${_cuweld_rule}}"
    )
  endforeach()
endforeach()

# Take back what those rules say about compiling.
foreach(
  _cuweld_rule
  IN
  ITEMS
    COMPILE_OBJECT
    CREATE_ASSEMBLY_SOURCE
    CREATE_PREPROCESSED_SOURCE
    COMPILE_OPTIONS_CREATE_PCH
    COMPILE_OPTIONS_USE_PCH
    COMPILE_OPTIONS_IPO
)
  unset(CMAKE_CUDA_${_cuweld_rule})
endforeach()
set(_CMAKE_CUDA_IPO_SUPPORTED_BY_CMAKE NO)
set(_CMAKE_CUDA_IPO_MAY_BE_SUPPORTED_BY_COMPILER NO)
set(CMAKE_DEPFILE_FLAGS_CUDA "${_cuweld_depfile_flags}")
set(CMAKE_CUDA_DEPFILE_FORMAT gcc)
set(CMAKE_CUDA_COMPILE_OPTIONS_TARGET "--target=")
set(CMAKE_CUDA_COMPILE_OPTIONS_WARNING_AS_ERROR -Werror)
set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA "-isystem ")

# Objects of both compilers must ask for the same C runtime, with the macros that cl defines for it.
set(_cuweld_runtime CMAKE_CUDA_COMPILE_OPTIONS_MSVC_RUNTIME_LIBRARY_MultiThreaded)
set(_cuweld_common -D_MT -Xclang --dependent-lib=oldnames -Xclang)
set(${_cuweld_runtime} ${_cuweld_common} --dependent-lib=libcmt)
set(${_cuweld_runtime}Debug ${_cuweld_common} --dependent-lib=libcmtd -D_DEBUG)
set(${_cuweld_runtime}DLL ${_cuweld_common} --dependent-lib=msvcrt -D_DLL)
set(${_cuweld_runtime}DebugDLL ${_cuweld_common} --dependent-lib=msvcrtd -D_DLL -D_DEBUG)

# Clang always embeds its debug information, and has no /RTC checks. As with nvcc, device code gets
# none by default: ptxas would reject the source's path if it had an accent.
foreach(_cuweld_format IN ITEMS Embedded ProgramDatabase EditAndContinue)
  set(CMAKE_CUDA_COMPILE_OPTIONS_MSVC_DEBUG_INFORMATION_FORMAT_${_cuweld_format} -Xarch_host -g)
endforeach()
foreach(_cuweld_check IN ITEMS PossibleDataLoss StackFrameErrorCheck UninitializedVariable RTCsu)
  set(CMAKE_CUDA_COMPILE_OPTIONS_MSVC_RUNTIME_CHECKS_${_cuweld_check} "")
endforeach()

# Under old policies the runtime and debug information are part of each configuration's flags.
set(_cuweld_release "")
set(_cuweld_debug "")
set(_cuweld_symbols "")
if(NOT CMAKE_MSVC_RUNTIME_LIBRARY_DEFAULT)
  list(JOIN ${_cuweld_runtime}DLL " " _cuweld_release)
  list(JOIN ${_cuweld_runtime}DebugDLL " " _cuweld_debug)
endif()
if(NOT CMAKE_MSVC_DEBUG_INFORMATION_FORMAT_DEFAULT)
  set(_cuweld_symbols "-Xarch_host -g")
endif()
string(APPEND CMAKE_CUDA_FLAGS_INIT " -DWIN32 -D_WINDOWS")
string(APPEND CMAKE_CUDA_FLAGS_DEBUG_INIT " -O0 ${_cuweld_symbols} ${_cuweld_debug}")
string(APPEND CMAKE_CUDA_FLAGS_RELEASE_INIT " -O3 -DNDEBUG ${_cuweld_release}")
string(APPEND CMAKE_CUDA_FLAGS_MINSIZEREL_INIT " -Os -DNDEBUG ${_cuweld_release}")
string(
  APPEND CMAKE_CUDA_FLAGS_RELWITHDEBINFO_INIT
  " -O2 -DNDEBUG ${_cuweld_symbols} ${_cuweld_release}"
)
