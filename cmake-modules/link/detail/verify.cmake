# Checks the linked binary against the plan.

function(_cuweld_verify_link registering)
  _cuweld_recall_own_keys()
  _cuweld_read_modules("${output}" 0 linked)
  foreach(key IN LISTS linked)
    if(${key}.id IN_LIST linked_in.0.${output} AND NOT key IN_LIST own_modules)
      set(registers_itself TRUE)
    elseif(NOT key IN_LIST own_modules)
      _cuweld_stop(
        "the linker took the module ${${key}.id}, which is in no device link, so its kernels would "
        "not launch.\nName its object or archive on the link line, not in a linker script, and "
        "compile it without host LTO."
      )
    endif()
  endforeach()
  _cuweld_verify_no_offloading()
  if(NOT registering)
    return()
  endif()

  _cuweld_read_manifest("${output}" 0 manifest)
  foreach(key IN LISTS own_modules)
    _cuweld_describe(${key} module)
    if(NOT key IN_LIST linked)
      _cuweld_stop(
        "the linker left out ${module}, which the device link holds.\nKeep the sections "
        "__nv_relfatbin and __nv_module_id in the linker script, and link one build of that file."
      )
    elseif(NOT manifest MATCHES "\nmodule ${key} [^ ]+ own ")
      _cuweld_stop("${module} is linked but would not register.\nKeep the section .cuweld in the linker script.")
    endif()
  endforeach()

  _cuweld_read_dynamic("${output}")
  set(loaded "${needed}")
  list(TRANSFORM loaded REPLACE "^.*/" "")
  foreach(library IN LISTS kept_libraries)
    _cuweld_read_dynamic("${library}")
    cmake_path(GET library FILENAME name)
    if(NOT name IN_LIST loaded AND NOT soname IN_LIST loaded)
      _cuweld_stop("its device code calls ${name}, which the linker dropped.\nLink it with --no-as-needed.")
    endif()
  endforeach()

  execute_process(
    COMMAND "${CMAKE_READELF}" --sections --syms --wide "${output}"
    OUTPUT_FILE "${work}/symbols"
    ERROR_QUIET
  )
  file(
    STRINGS "${work}/symbols"
    rows
    REGEX " (_ZL24__sti____cuda|__cuda[R_]|fatbinData|FILE |\\.nv_fatbin )"
  )
  if(runtime STREQUAL "shared" AND rows MATCHES " [0-9]+ __cudaRegisterFatBinary(;|$)")
    _cuweld_stop(
      "it must use the shared CUDA runtime (${runtime_why}), but one of its archives holds the "
      "static one.\nBuild that archive without the runtime inside."
    )
  elseif(rows MATCHES " UND __cudaRegisterLinkedBinary([^;]+)" AND NOT linked_by_others)
    _cuweld_stop("nothing registers the module ${CMAKE_MATCH_1}.\nCompile its file without host LTO.")
  endif()
  # The constructor of a module that registers by itself must run only once.
  if(NOT registers_itself)
    _cuweld_record_constructors("${rows}" "${manifest}")
  endif()
endfunction()

# Every kernel that a module will register must be in the machine code of the device link.
function(_cuweld_verify_kernels program cubins)
  if(toolkit.nvlink_options MATCHES "kernels-used")
    return()
  endif()
  _cuweld_tool(table "${CMAKE_READELF}" --syms --wide ${cubins})
  string(REGEX MATCHALL " FUNC [^\n]* [0-9]+ [^ \n]+" symbols "${table}")
  list(TRANSFORM symbols REPLACE "^.* " "")
  foreach(key IN LISTS ${program}.modules)
    set(missing "${${key}.kernels}")
    list(REMOVE_ITEM missing ${symbols} "")
    if(missing AND NOT ${key}.id MATCHES "${device_runtime_id}")
      _cuweld_describe(${key} module)
      _cuweld_stop(
        "the device link dropped the kernel ${missing} of ${module}, so it would not launch.\n"
        "Remove the device link options that discard code."
      )
    endif()
  endforeach()
endfunction()

# Clang's new offload driver keeps relocatable device code where only its own link step finds it.
function(_cuweld_verify_no_offloading)
  _cuweld_sections("${output}" 0 llvm_offload_entries cuda_offloading_entries)
  if(
    (section.llvm_offload_entries OR section.cuda_offloading_entries)
    AND NOT words MATCHES ";(--offload-(link|arch)|-fopenmp|--hip-link)|omptarget|amdhip"
  )
    _cuweld_stop(
      "one of its inputs was compiled by Clang's new offload driver, so its kernels would be "
      "missing.\nCompile that library with Cuweld, or with --no-offload-new-driver."
    )
  endif()
endfunction()
