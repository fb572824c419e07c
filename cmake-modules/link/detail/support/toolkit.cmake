# Finds the toolkit's tools and libraries, and has nvcc translate the user's options for them.
#
# Reads   setting.nvcc, .toolkit_hints, .host_compiler, .cuda_flags, .system_folders
#         link.device_options; link.nvcc_steps, where nvcc drives the link
# Writes  toolkit.bin, .libraries, .nvvm, .host (its C compiler), .numbers (the architectures)
#         .identity   changes with any of its tools
#         .nvlink_options, .fatbinary_options, .ptxas_options
#         .splits, .emits_ptx, .relinks   whether nvlink has --split-compile, --emit-ptx, a working -r
#         .ptxas_splits                   whether ptxas has --split-compile

set(TOOLKIT_FIELDS "bin;libraries;nvvm;host;numbers;splits;ptxas_splits;emits_ptx;relinks")
list(APPEND TOOLKIT_FIELDS "nvlink_options;fatbinary_options;ptxas_options")

function(_cuweld_find_nvcc out)
  if("${link.nvcc_steps}" MATCHES "#\\$ _HERE_=([^\n]*)")
    set(${out} "${CMAKE_MATCH_1}/nvcc" PARENT_SCOPE)
    return()
  elseif(NOT "${setting.nvcc}" STREQUAL "")
    set(${out} "${setting.nvcc}" PARENT_SCOPE)
    return()
  endif()
  set(named "$ENV{CUDACXX}")
  cmake_path(GET named PARENT_PATH beside_named)
  find_program(
    found_nvcc
    nvcc
    HINTS ${setting.toolkit_hints} ${beside_named}
    ENV CUDAToolkit_ROOT
    ENV CUDA_PATH
    PATHS /usr/local/cuda
    PATH_SUFFIXES bin NO_CACHE
  )
  if(NOT found_nvcc)
    set(found_nvcc "")
  elseif(NOT EXISTS "${found_nvcc}.profile")
    # nvcc finds its toolkit through the nvcc.profile beside it, which a link to it may lack.
    file(REAL_PATH "${found_nvcc}" real)
    if(EXISTS "${real}.profile")
      set(found_nvcc "${real}")
    endif()
  endif()
  set(${out} "${found_nvcc}" PARENT_SCOPE)
endfunction()

function(_cuweld_require_toolkit)
  _cuweld_load_toolkit(is_found)
  if(NOT is_found)
    _cuweld_stop(
      "its libraries hold relocatable device code, which needs a CUDA toolkit to link, and no nvcc "
      "was found.\nPut nvcc on PATH, or configure with -DCUDAToolkit_ROOT=<folder>."
    )
  endif()
endfunction()

function(_cuweld_load_toolkit found)
  set(${found} TRUE PARENT_SCOPE)
  if(DEFINED toolkit.identity)
    return()
  endif()
  _cuweld_find_nvcc(nvcc)
  if(nvcc STREQUAL "")
    set(${found} FALSE PARENT_SCOPE)
    return()
  endif()
  _cuweld_nvcc_link_options(options)
  string(REGEX REPLACE "[^ \n]*(tmpxft|\\.[oa]\")[^ \n]*" "" driven "${link.nvcc_steps}")
  string(REGEX MATCHALL "#\\$ (nvlink|fatbinary) [^\n]*" driven "${driven}")
  set(asked "${options} ${driven} $ENV{NVCC_PREPEND_FLAGS} $ENV{NVCC_APPEND_FLAGS}")
  _cuweld_digest_of_options_files("${asked}" files)
  _cuweld_stamp("${nvcc}")
  _cuweld_key("toolkit ${stamp.${nvcc}} ${asked} ${files}" key)
  _cuweld_fetch(${key} is_known)
  if(NOT is_known OR NOT EXISTS "${toolkit.bin}/nvlink")
    _cuweld_question_nvcc("${nvcc}" "${options}")
    list(TRANSFORM TOOLKIT_FIELDS PREPEND toolkit. OUTPUT_VARIABLE fields)
    _cuweld_keep(${key} "${fields}" "")
  endif()

  # By path, size and time of modification, which build trees that share a cache agree on.
  _cuweld_glob("${toolkit.nvvm}" "lib*/lib[nd][ve][vv]*" tools)
  set(identity "${files}")
  foreach(tool IN ITEMS nvlink ptxas fatbinary)
    list(APPEND tools "${toolkit.bin}/${tool}")
  endforeach()
  foreach(tool IN LISTS tools)
    file(REAL_PATH "${tool}" tool)
    file(SIZE "${tool}" size)
    file(TIMESTAMP "${tool}" changed "%s%f")
    string(APPEND identity " ${tool} ${size} ${changed}")
  endforeach()
  _cuweld_hash("${identity}" identity)
  _cuweld_set(toolkit.identity ${identity})
endfunction()

# CMAKE_CUDA_FLAGS and $<DEVICE_LINK:...>, less what the plan decides. Each unit has recorded the
# ptxas options of its own compilation.
function(_cuweld_nvcc_link_options out)
  set(options "")
  if(NOT "${setting.nvcc}" STREQUAL "")
    separate_arguments(options UNIX_COMMAND "${setting.cuda_flags}")
    string(REGEX REPLACE ";(-Xptxas|--ptxas-options)[=;][^;]*" "" options ";${options}")
  endif()
  if(NOT "${setting.host_compiler}" STREQUAL "" AND NOT options MATCHES "-ccbin|--compiler-bindir")
    list(APPEND options "-ccbin=${setting.host_compiler}")
  endif()
  set(planned "-arch|--gpu-architecture|-code|--gpu-code|-gencode|--generate-code|-x|-t|--threads")
  string(REGEX REPLACE ";(${planned})[=;][^;]*" "" options ";${options};${link.device_options}")
  set(modes "-d?lto|--dlink-time-opt|--lto|-ewp|--extensible-whole-program|-t[0-9]+")
  list(FILTER options EXCLUDE REGEX "^(${modes}|)$")
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# A text that changes with the content of any options file that <text> names, directly or not.
function(_cuweld_digest_of_options_files text out)
  set(digests "")
  string(REPLACE ";" "\n" text "${text}")
  string(REGEX MATCHALL "(-optf|-options-file)[ =,\n]+[^\n]+" mentions "${text}")
  list(TRANSFORM mentions REPLACE "^[^ =,\n]+[ =,\n]+(.*)" "\\1")
  string(REPLACE "," ";" names "${mentions}")
  string(REGEX REPLACE "[ \"\r]+" ";" words "${names}") # a name may end at a space, or hold one
  string(STRIP "${names}" names)
  list(APPEND names ${words})
  list(REMOVE_DUPLICATES names)
  foreach(file IN LISTS names)
    cmake_path(ABSOLUTE_PATH file)
    if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}" AND NOT file IN_LIST ARGN)
      file(READ "${file}" content LIMIT 1000000)
      _cuweld_digest_of_options_files("${content}" more ${ARGN} "${file}")
      string(SHA1 digest "${content} ${more}")
      list(APPEND digests ${digest})
    endif()
  endforeach()
  set(${out} "${digests}" PARENT_SCOPE)
endfunction()

function(_cuweld_question_nvcc nvcc options)
  set(steps "${link.nvcc_steps}")
  if(NOT steps MATCHES "#\\$ nvlink ")
    set(command "${nvcc};-forward-unknown-to-host-compiler;--dryrun;-dlink;${options};probe.o")
    list(REMOVE_ITEM command "")
    _cuweld_try("${CMAKE_CURRENT_BINARY_DIR}" "${command}" status steps)
    if(NOT status EQUAL 0)
      list(JOIN options " " options)
      _cuweld_stop("nvcc refuses the device link options `${options}`:\n${steps}")
    endif()
  endif()
  # nvcc may be a wrapper script; it knows where its own tools are.
  string(REGEX MATCH "#\\$ _HERE_=([^\n]*)" line "${steps}")
  _cuweld_set(toolkit.bin "${CMAKE_MATCH_1}")
  _cuweld_find_toolkit_libraries("${steps}")

  _cuweld_run(help "${toolkit.bin}/nvlink" --help)
  _cuweld_run(version "${toolkit.bin}/nvlink" --version)
  _cuweld_run(ptxas_help "${toolkit.bin}/ptxas" --help)
  string(REGEX MATCH "split-compile" splits "${help}")
  string(REGEX MATCH "split-compile" ptxas_splits "${ptxas_help}")
  string(REGEX MATCH "emit-ptx" emits_ptx "${help}")
  string(REGEX MATCH "release (1[3-9]|[2-9][0-9])" relinks "${version}") # 12.9 has an -r that fails
  string(REGEX MATCHALL "'sm_[0-9]+[a-z]?'" numbers "${help}")
  list(TRANSFORM numbers REPLACE "'sm_|'" "")
  list(SORT numbers COMPARE NATURAL)
  foreach(
    ability
    IN
    ITEMS splits ptxas_splits emits_ptx relinks numbers
  )
    _cuweld_set(toolkit.${ability} "${${ability}}")
  endforeach()

  _cuweld_step_arguments("${steps}" nvlink arguments)
  string(REGEX MATCH ";--host-ccbin;([^;]+)" host "${arguments}")
  _cuweld_set(toolkit.host "${CMAKE_MATCH_1}")
  string(REGEX REPLACE ";(-o|--host-ccbin|-nvvmpath);[^;]*" "" arguments ";${arguments}")
  set(planned "--arch=.*|--register-link.*|-[Ll].*|-dlto|-nvvmpath.*|[^-].*\\.(o|obj|a|so[.0-9]*)")
  list(FILTER arguments EXCLUDE REGEX "^(${planned}|)$")
  _cuweld_set(toolkit.nvlink_options ${arguments})
  _cuweld_step_arguments("${steps}" fatbinary arguments)
  string(REGEX MATCH "--cmdline=([^;]*)" line "${arguments}")
  separate_arguments(for_ptxas UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(REMOVE_ITEM for_ptxas --compile-only)
  _cuweld_set(toolkit.ptxas_options ${for_ptxas})
  list(FILTER arguments EXCLUDE REGEX "^(-link$|--(image|ident|embedded|cmdline))")
  _cuweld_set(toolkit.fatbinary_options ${arguments})
endfunction()

function(_cuweld_find_toolkit_libraries steps)
  string(REGEX MATCH "#\\$ LIBRARIES=([^\n]*)" line "${steps}")
  separate_arguments(folders UNIX_COMMAND "${CMAKE_MATCH_1}")
  list(TRANSFORM folders REPLACE "^-L" "")
  list(APPEND folders "${toolkit.bin}/../lib" ${setting.system_folders})
  find_file(device_runtime libcudadevrt.a PATHS ${folders} NO_DEFAULT_PATH NO_CACHE)
  if(NOT device_runtime)
    _cuweld_stop("expected libcudadevrt.a in the toolkit at ${toolkit.bin}, got none in ${folders}.")
  endif()
  cmake_path(GET device_runtime PARENT_PATH libraries)
  file(REAL_PATH "${libraries}" libraries)
  _cuweld_set(toolkit.libraries "${libraries}")

  string(REGEX MATCH "#\\$ NVVMIR_LIBRARY_DIR=([^\n]*)/libdevice" line "${steps}")
  set(nvvm "${CMAKE_MATCH_1}")
  # NVIDIA's Python wheels keep libnvvm among the other libraries, where nvlink does not look.
  if(NOT EXISTS "${nvvm}/lib64/libnvvm.so")
    set(folders "${nvvm}/lib64" "${toolkit.bin}/../lib" ${folders})
    find_file(libnvvm NAMES libnvvm.so libnvvm.so.4 PATHS ${folders} NO_DEFAULT_PATH NO_CACHE)
    if(libnvvm)
      _cuweld_hash("${libnvvm}" name)
      set(view "${setting.store}/nvvm-${name}")
      _cuweld_publish_link("${libnvvm}" "${view}/lib64/libnvvm.so")
      _cuweld_publish_link("${nvvm}/libdevice" "${view}/libdevice")
      set(nvvm "${view}")
    endif()
  endif()
  _cuweld_set(toolkit.nvvm "${nvvm}")
endfunction()

function(_cuweld_publish_link file link)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${file}" "${link.work}/link" SYMBOLIC)
  file(RENAME "${link.work}/link" "${link}")
endfunction()

# The number of <code> if the toolkit knows it; else the oldest that it does, which old PTX serves.
function(_cuweld_nearest_known code out)
  string(REGEX REPLACE "^[a-z]+_" "" number "${code}")
  if(NOT number IN_LIST toolkit.numbers AND NOT "${toolkit.numbers}" STREQUAL "")
    list(GET toolkit.numbers 0 number)
  endif()
  set(${out} ${number} PARENT_SCOPE)
endfunction()

# Runs one of the toolkit's tools in <folder>. What it prints goes to <failure> or to <messages>.
function(
  _cuweld_run_tool
  tool
  arguments
  folder
  failure
  messages
)
  list(REMOVE_ITEM arguments "")
  _cuweld_try("${folder}" "${toolkit.bin}/${tool};${arguments}" status text)
  set(${failure} "" PARENT_SCOPE)
  set(${messages} "" PARENT_SCOPE)
  if(NOT status EQUAL 0 OR text MATCHES "SM Arch [^\n]* not found")
    set(${failure} "${text}${tool} failed (${status}).\n" PARENT_SCOPE)
  else()
    set(noise "(nvlink info *: )?(requested LTO but|Info: no reference to kernel)[^\n]*\n+")
    string(REGEX REPLACE "${noise}" "" text "${text}")
    set(${messages} "${text}" PARENT_SCOPE)
  endif()
  # The tools may not notice a full disk.
  _cuweld_write("${folder}/room" "for one more block")
  file(REMOVE "${folder}/room")
endfunction()

# Optimises the inputs among nvlink's <arguments> together, into the PTX file <name>.
function(
  _cuweld_emit_ptx
  arguments
  number
  folder
  name
  failure_out
  messages_out
)
  list(PREPEND arguments -arch=sm_${number} -dlto "-nvvmpath=${toolkit.nvvm}" --emit-ptx)
  _cuweld_run_tool(nvlink "${arguments};-o;${name}" "${folder}" failure messages)
  if(failure STREQUAL "" AND number MATCHES "[af]$") # before CUDA 13.2, nvlink drops the letter
    _cuweld_edit_ptx("${folder}/${name}" "s/^[.]target sm_[0-9a-z]*/.target sm_${number}/")
  endif()
  set(${failure_out} "${failure}" PARENT_SCOPE)
  set(${messages_out} "${messages}" PARENT_SCOPE)
endfunction()

# Applies sed's extended <commands> to a file.
function(_cuweld_edit_ptx file commands)
  list(TRANSFORM commands PREPEND "-e;")
  _cuweld_run(ignored sed -E -i ${commands} "${file}")
endfunction()
