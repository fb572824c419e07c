# Finds the toolkit's tools and libraries, and has nvcc translate the user's options for them.
# Sets toolkit.bin, .libraries, .nvvm, .identity and .<tool>_options.

function(_cuweld_find_nvcc out)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    set(${out} "${CMAKE_CUDA_COMPILER}" PARENT_SCOPE)
    return()
  endif()
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH beside_compiler)
  set(named "$ENV{CUDACXX}")
  cmake_path(GET named PARENT_PATH beside_named)
  find_program(
    found
    nvcc
    HINTS
      ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}
      ${CUDAToolkit_BIN_DIR}
      ${CUDAToolkit_ROOT}
      ${beside_compiler}
      ${beside_named}
    ENV CUDAToolkit_ROOT
    ENV CUDA_PATH
    PATHS /usr/local/cuda
    PATH_SUFFIXES bin NO_CACHE
  )
  # nvcc finds its toolkit through the nvcc.profile beside it, which a link to it may lack.
  if(found AND NOT EXISTS "${found}.profile")
    file(REAL_PATH "${found}" real)
    if(EXISTS "${real}.profile")
      set(found "${real}")
    endif()
  endif()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# CMAKE_CUDA_FLAGS and $<DEVICE_LINK:...>, less what the plan decides.
function(_cuweld_device_options out)
  set(options "")
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    string(TOUPPER "${setting.CONFIG}" config)
    separate_arguments(options UNIX_COMMAND "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${config}}")
    if(CMAKE_CUDA_HOST_COMPILER AND NOT options MATCHES "-ccbin|--compiler-bindir")
      list(APPEND options "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
  endif()
  foreach(option IN LISTS setting.DEVICE_OPTIONS)
    if(option MATCHES "^SHELL:(.*)")
      separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
    elseif(option MATCHES "^LINKER:")
      continue()
    endif()
    list(APPEND options ${option})
  endforeach()
  set(planned "-arch|--gpu-architecture|-code|--gpu-code|-gencode|--generate-code|-x|-t|--threads")
  string(REGEX REPLACE ";(${planned})[=;][^;]*" "" options ";${options}")
  list(FILTER options EXCLUDE REGEX "^(-dlto|--dlink-time-opt|-t[0-9]+|)$")
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# The arguments that `nvcc --dryrun` gives <tool>, less those matching <ours>.
function(_cuweld_dry_run_options steps tool ours out)
  string(REGEX MATCH "#\\$ ${tool} ([^\n]*)" line "${steps}")
  separate_arguments(options UNIX_COMMAND "${CMAKE_MATCH_1}")
  string(REGEX REPLACE ";(-o|--host-ccbin);[^;]*" "" options ";${options}")
  list(FILTER options EXCLUDE REGEX "^(${ours}|)$")
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

function(_cuweld_load_toolkit)
  if(DEFINED toolkit.identity)
    return()
  endif()
  _cuweld_find_nvcc(nvcc)
  if(NOT nvcc)
    _cuweld_stop(
      "its libraries hold relocatable device code, which needs a CUDA toolkit to link, and no nvcc "
      "was found.\nPut nvcc on PATH, or configure with -DCUDAToolkit_ROOT=<folder>."
    )
  endif()
  _cuweld_device_options(options)
  file(TIMESTAMP "${nvcc}" changed "%s")
  _cuweld_hash("${SETTINGS};${nvcc};${changed};${options};$ENV{NVCC_PREPEND_FLAGS};$ENV{NVCC_APPEND_FLAGS}" key)
  _cuweld_restore("${store}/toolkit-${key}.cmake" known)
  if(NOT known OR NOT EXISTS "${toolkit.bin}/nvlink")
    _cuweld_question_nvcc("${nvcc}" "${options}")
    set(
      fields
      "bin;libraries;nvvm;splits;emits_ptx;relinks;numbers;nvlink_options;fatbinary_options;ptxas_options"
    )
    list(TRANSFORM fields PREPEND toolkit.)
    _cuweld_save("${store}/toolkit-${key}.cmake" ${fields})
  endif()
  file(REAL_PATH "${toolkit.bin}/nvlink" nvlink)
  file(SIZE "${nvlink}" size)
  file(TIMESTAMP "${nvlink}" changed "%s")
  _cuweld_put(toolkit.identity "${nvlink} ${size} ${changed} ${CMAKE_CUDA_COMPILER_VERSION}")
endfunction()

function(_cuweld_question_nvcc nvcc options)
  if(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CXX_COMPILER)
    list(APPEND options "-ccbin=${CMAKE_CXX_COMPILER}")
  endif()
  execute_process(
    COMMAND "${nvcc}" -forward-unknown-to-host-compiler --dryrun -dlink ${options} probe.o
    WORKING_DIRECTORY "${work}"
    RESULT_VARIABLE result
    OUTPUT_VARIABLE steps
    ERROR_VARIABLE steps
  )
  if(NOT result EQUAL 0 OR NOT steps MATCHES "#\\$ _HERE_=([^\n]*)")
    list(JOIN options " " options)
    _cuweld_stop("nvcc refuses the device link options `${options}`:\n${steps}")
  endif()
  # nvcc may be a wrapper script; it knows where its own tools are.
  _cuweld_put(toolkit.bin "${CMAKE_MATCH_1}")
  string(REGEX MATCH "#\\$ LIBRARIES=([^\n]*)" line "${steps}")
  separate_arguments(folders UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(TRANSFORM folders REPLACE "^-L" "")
  list(APPEND folders "${toolkit.bin}/../lib" ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  find_file(runtime libcudadevrt.a PATHS ${folders} NO_DEFAULT_PATH NO_CACHE)
  if(NOT runtime)
    _cuweld_stop("expected libcudadevrt.a in the toolkit of ${nvcc}, got none in ${folders}.")
  endif()
  cmake_path(GET runtime PARENT_PATH libraries)
  file(REAL_PATH "${libraries}" libraries)
  _cuweld_put(toolkit.libraries "${libraries}")

  string(REGEX MATCH "#\\$ NVVMIR_LIBRARY_DIR=([^\n]*)/libdevice" line "${steps}")
  set(nvvm "${CMAKE_MATCH_1}")
  # NVIDIA's Python wheels keep libnvvm among the other libraries, where nvlink does not look.
  if(NOT EXISTS "${nvvm}/lib64/libnvvm.so")
    find_file(
      library
      NAMES libnvvm.so libnvvm.so.4
      PATHS "${nvvm}/lib64" ${folders}
      NO_DEFAULT_PATH
      NO_CACHE
    )
    if(library)
      _cuweld_hash("${library}" key)
      set(view "${store}/nvvm-${key}")
      file(MAKE_DIRECTORY "${view}/lib64")
      _cuweld_publish_link("${library}" "${view}/lib64/libnvvm.so")
      _cuweld_publish_link("${nvvm}/libdevice" "${view}/libdevice")
      set(nvvm "${view}")
    endif()
  endif()
  _cuweld_put(toolkit.nvvm "${nvvm}")
  _cuweld_tool(help "${toolkit.bin}/ptxas" --help)
  string(REGEX MATCH "split-compile" splits "${help}")
  _cuweld_tool(help "${toolkit.bin}/nvlink" --help)
  string(REGEX MATCH "emit-ptx" emits_ptx "${help}")
  _cuweld_tool(version "${toolkit.bin}/nvlink" --version)
  string(REGEX MATCH "release (1[3-9]|[2-9][0-9])" relinks "${version}") # 12.9 has an -r that fails
  string(REGEX MATCHALL "'sm_[0-9]+[a-z]?'" numbers "${help}")
  list(TRANSFORM numbers REPLACE "'sm_|'" "")
  list(SORT numbers COMPARE NATURAL)
  foreach(ability IN ITEMS splits emits_ptx relinks numbers)
    _cuweld_put(toolkit.${ability} "${${ability}}")
  endforeach()

  _cuweld_dry_run_options("${steps}" nvlink "--arch=.*|--register-link.*|-[Ll].*|probe.o" found)
  _cuweld_put(toolkit.nvlink_options ${found})
  _cuweld_dry_run_options("${steps}" fatbinary "-link|--(image|ident|embedded|cmdline).*" found)
  _cuweld_put(toolkit.fatbinary_options ${found})
  string(REGEX MATCH "--cmdline=\"([^\"]*)\"" line "${steps}")
  separate_arguments(found UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(REMOVE_ITEM found --compile-only)
  _cuweld_put(toolkit.ptxas_options ${found})
endfunction()

function(_cuweld_publish_link file link)
  file(CREATE_LINK "${file}" "${work}/link" SYMBOLIC)
  file(RENAME "${work}/link" "${link}")
endfunction()
