# The options that a managed target needs when Clang compiles its CUDA sources.

function(_cuweld_clang_options target rdc version out)
  set_property(TARGET "${target}" PROPERTY _CUWELD_NO_LTO "Clang emits no LTO code for nvlink")
  _cuweld_host_options("${rdc}" options)
  if(rdc)
    # The new offload driver leaves the device link to a wrapper that CMake's link never runs, so
    # the binary would hold no kernels.
    if(version VERSION_GREATER_EQUAL 15)
      list(APPEND options --no-offload-new-driver)
    endif()
    get_property(flags TARGET "${target}" PROPERTY _CUWELD_FLAGS)
    if(NOT flags MATCHES "ptxas-path" AND NOT CMAKE_HOST_WIN32)
      _cuweld_clang_ptxas("${target}" ptxas)
      list(APPEND options "--ptxas-path=${ptxas}")
    endif()
  endif()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# Where host code launches another file's kernel, Clang lists that kernel in the PTX as a plain
# function, and nvlink refuses the mismatch. Nothing reads the list, so it goes before ptxas runs.
function(_cuweld_clang_ptxas target out)
  get_property(script GLOBAL PROPERTY _CUWELD_PTXAS)
  if(NOT script)
    set(script "${_cuweld_store}/ptxas")
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_TOOLKIT_ROOT root)
    string(REPLACE "'" "'\\''" root "${root}")
    file(
      GENERATE OUTPUT "${script}"
      CONTENT
        "#!/bin/sh
for word; do
  case $word in *.s) sed -i '/^\\.global.* __clang_gpu_used_external\\[/d' \"$word\" ;; esac
done
exec '${root}/bin/ptxas' \"$@\"
"
      FILE_PERMISSIONS
        OWNER_READ
        OWNER_WRITE
        OWNER_EXECUTE
        WORLD_READ
        WORLD_EXECUTE
        GROUP_READ
        GROUP_EXECUTE
    )
    set_property(GLOBAL PROPERTY _CUWELD_PTXAS "${script}")
  endif()
  set(${out} "${script}" PARENT_SCOPE)
endfunction()
