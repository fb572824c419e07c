/** The variables that can change what CMake finds out about a compiler. */
export const decidingVariables = (language: string): string[] => [
  ...["", "_ARG1", "_ID", "_FORCED", "_WORKS", "_TARGET", "_EXTERNAL_TOOLCHAIN"].map(
    (suffix) => `CMAKE_${language}_COMPILER${suffix}`,
  ),
  ...["FLAGS", "FLAGS_INIT", "HOST_COMPILER"].map((suffix) => `CMAKE_${language}_${suffix}`),
  ...["AR", "RANLIB", "LINKER", "LINKER_TYPE", "EXE_LINKER_FLAGS", "EXE_LINKER_FLAGS_INIT"]
    .concat(["SYSROOT", "SYSROOT_COMPILE", "SYSROOT_LINK", "TOOLCHAIN_FILE", "PROGRAM_PATH"])
    .concat(["TRY_COMPILE_TARGET_TYPE", "USER_MAKE_RULES_OVERRIDE"])
    .concat([`USER_MAKE_RULES_OVERRIDE_${language}`])
    .map((suffix) => `CMAKE_${suffix}`),
  "CUDAToolkit_ROOT",
];

export const DECIDING_ENVIRONMENT = ["PATH", "CC", "CXX", "CUDACXX", "CUDAHOSTCXX", "CUDA_PATH"]
  .concat(["CFLAGS", "CXXFLAGS", "CUDAFLAGS", "LDFLAGS", "CUDAToolkit_ROOT"])
  .concat(["NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"])
  .concat(["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"]);

export const LANGUAGES = ["C", "CXX", "CUDA"];

/** What the configure prints when a project turns out to pick its own toolchain. */
export const OWN_TOOLCHAIN = "CUWELD_OWN_TOOLCHAIN";

const watched = (language: string): string =>
  [...decidingVariables(language), ...DECIDING_ENVIRONMENT.map((name) => `ENV{${name}}`)].join(" ");

/**
 * Sets `architectures_CUDA` to the part of CUDA's guard that does what detection does with
 * CMAKE_CUDA_ARCHITECTURES: give it a default, or check it. A value that this probe cannot vouch
 * for is left to the project's own detection, and so to CMake's own error.
 */
const ARCHITECTURES_GUARD = `set(usable "\${CMAKE_CUDA_ARCHITECTURES}")
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  execute_process(COMMAND "\${CMAKE_CUDA_COMPILER}" --help OUTPUT_VARIABLE help)
  string(REGEX MATCHALL "'sm_[0-9]+a?'" numbers "\${help}")
  list(TRANSFORM numbers REPLACE "'sm_|'" "")
  list(REMOVE_DUPLICATES numbers)
  list(JOIN numbers "|" numbers)
  set(one "(\${numbers})(-real|-virtual)?")
  set(usable "all|all-major|native|OFF|\${one}(;\${one})*")
endif()
string(CONFIGURE [[
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}" CACHE STRING "CUDA architectures")
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "x@given_architectures@" STREQUAL "x")
    cmake_policy(GET CMP0104 _cuweld_policy)
    if(_cuweld_policy MATCHES "NEW" OR NOT "x@CMAKE_CUDA_COMPILER_ID@" MATCHES "NVIDIA")
      set(CMAKE_CUDA_ARCHITECTURES "@CMAKE_CUDA_ARCHITECTURES@" CACHE STRING "CUDA architectures")
    endif()
    unset(_cuweld_policy)
  elseif(NOT "x\${CMAKE_CUDA_ARCHITECTURES}" MATCHES "^x(@usable@)$")
    message(FATAL_ERROR "${OWN_TOOLCHAIN} CMAKE_CUDA_ARCHITECTURES")
  endif()
]] architectures_CUDA @ONLY)`;

/**
 * A project that detects each compiler and writes the result to shared/, behind a guard. CMake
 * reads that file at the moment when another project enables the language. The guard then stops the
 * configure unless each deciding value is as it was here, before or after detection; if all are,
 * it makes the cache entries that detection would have made.
 */
export const PROBE_PROJECT = `cmake_minimum_required(VERSION 3.25)
${LANGUAGES.map((language) => `set(watched_${language} ${watched(language)})`).join("\n")}
set(fingerprint [[
    if(name MATCHES "^ENV{(.*)}$")
      string(MD5 hash "\${name}=$ENV{\${CMAKE_MATCH_1}}")
    else()
      # Each language that is enabled adds a space to the _INIT flags.
      string(STRIP "\${\${name}}" value)
      string(MD5 hash "\${name}=\${value}")
    endif()
]])
macro(record)
  foreach(name IN LISTS ${LANGUAGES.map((language) => `watched_${language}`).join(" ")})
    cmake_language(EVAL CODE "\${fingerprint}")
    list(APPEND known \${hash})
  endforeach()
endmacro()

set(given_architectures "\${CMAKE_CUDA_ARCHITECTURES}")
record()
project(probe ${LANGUAGES.join(" ")})
record()
list(REMOVE_DUPLICATES known)
${ARCHITECTURES_GUARD}

get_cmake_property(cached CACHE_VARIABLES)
set(tools "AR|RANLIB|LINKER|STRIP|NM|OBJDUMP|OBJCOPY|READELF|DLLTOOL|ADDR2LINE|TAPI|MT")
foreach(language ${LANGUAGES.join(" ")})
  set(entries "\${architectures_\${language}}")
  foreach(name IN LISTS cached)
    if(name MATCHES "^CMAKE_(\${language}_(HOST_)?COMPILER.*|EXECUTABLE_FORMAT|\${tools})$")
      get_property(type CACHE \${name} PROPERTY TYPE)
      string(REPLACE UNINITIALIZED STRING type \${type})
      string(APPEND entries "  set(\${name} [==[$CACHE{\${name}}]==] CACHE \${type} \\"\\")\\n")
    endif()
  endforeach()
  set(watched "\${watched_\${language}}")
  set(file CMake\${language}Compiler.cmake)
  file(READ "\${CMAKE_PLATFORM_INFO_DIR}/\${file}" detected)
  string(CONFIGURE [[
if(NOT EXISTS "\${CMAKE_CURRENT_LIST_FILE}.accepted")
  block(SCOPE_FOR VARIABLES)
  set(known "@known@")
  foreach(name IN ITEMS @watched@)
@fingerprint@
    if(NOT known MATCHES "\${hash}")
      message(FATAL_ERROR "${OWN_TOOLCHAIN} \${name}")
    endif()
  endforeach()
  foreach(folder IN LISTS CMAKE_MODULE_PATH)
    if(EXISTS "\${folder}/CMakeDetermine@language@Compiler.cmake")
      message(FATAL_ERROR "${OWN_TOOLCHAIN} CMAKE_MODULE_PATH")
    endif()
  endforeach()
  if(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "${OWN_TOOLCHAIN} CMAKE_SYSTEM_NAME")
  endif()
  endblock()
@entries@
  file(TOUCH "\${CMAKE_CURRENT_LIST_FILE}.accepted")
endif()
]] guard @ONLY)
  file(WRITE "\${CMAKE_BINARY_DIR}/shared/\${CMAKE_VERSION}/\${file}" "\${guard}\${detected}")
endforeach()

if(NOT CMAKE_CUDA_COMPILER_TOOLKIT_VERSION)
  set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION "\${CMAKE_CUDA_COMPILER_VERSION}")
endif()
file(WRITE "\${CMAKE_BINARY_DIR}/facts.json"
  "{\\"compiler\\": \\"\${CMAKE_CUDA_COMPILER_ID}\\", \\"toolkit\\": \\"\${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}\\"}")
`;
