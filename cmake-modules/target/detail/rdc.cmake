# Which targets have relocatable device code. A target has it if the project says so, if a
# cuweld_add_* command made it, or if it links such a target. Adoption gives it to none.
#
# A project may have thousands of targets and few kinds of them. Targets that are alike in all that
# Cuweld looks at make a class, which is dealt with at once. A class has these global properties:
#   _CUWELD_CLASS.<class>.TARGETS
#   _CUWELD_CLASS.<class>.TRAITS   its TYPE, and any of: one (made by a cuweld_add_* command),
#                                  imposed (given RDC by Cuweld), rdc, linked (by another target)

set(
  _cuweld_rdc_flag
  "(^|[ ;:])(-dc|--device-c|(-rdc|--relocatable-device-code)[ =;]true|-fgpu-rdc)([ ;>]|$)"
)
set(_cuweld_no_rdc_flag "(-rdc|-device-code)[ =;]false|-ewp|--extensible-whole|-fno-gpu-rdc")

# <managed_out>: the targets whose links Cuweld may take over. Without adoption those are the wrapped
# ones, the RDC libraries below them, and whatever links any of these. <imposed_out>: the wrapped ones
# and their users.
function(_cuweld_choose_targets all wrapped managed_out imposed_out)
  get_property(adopt GLOBAL PROPERTY _CUWELD_ADOPT)
  set(plain "${all}")
  list(REMOVE_ITEM plain ${wrapped} "")
  _cuweld_of_type("EXECUTABLE|STATIC|SHARED|MODULE|OBJECT" "${plain}" plain)
  set(managed "${all}")
  set(imposed "${wrapped}")
  if(NOT plain STREQUAL "" AND NOT wrapped STREQUAL "")
    _cuweld_walk(DOWN "${all}" ignored)
    _cuweld_walk(UP "${wrapped}" users)
    list(APPEND imposed ${users})
  endif()
  if(NOT plain STREQUAL "" AND NOT adopt)
    _cuweld_walk(DOWN "${wrapped}" below)
    set(chosen "${imposed}")
    foreach(target IN LISTS below)
      get_property(is_separable TARGET "${target}" PROPERTY CUDA_SEPARABLE_COMPILATION)
      if(is_separable)
        list(APPEND chosen "${target}")
      endif()
    endforeach()
    _cuweld_walk(UP "${chosen}" users)
    list(REMOVE_ITEM plain ${chosen} ${users} "")
    list(REMOVE_ITEM managed ${plain} "")
  endif()
  set(${managed_out} "${managed}" PARENT_SCOPE)
  set(${imposed_out} "${imposed}" PARENT_SCOPE)
endfunction()

# <everything>: all targets, the imported ones too.
function(
  _cuweld_classify
  managed
  everything
  wrapped
  imposed
  out
)
  _cuweld_linked_targets("${everything}" linked)
  set(unsettled "${managed}")
  list(REMOVE_ITEM unsettled ${imposed} "")
  set(flagged "")
  if(NOT unsettled STREQUAL "")
    _cuweld_heirs_of_rdc_flags("${everything}" flagged)
  endif()
  set(one "${wrapped}")
  foreach(trait IN ITEMS one imposed linked flagged)
    foreach(target IN LISTS ${trait})
      set("${trait}_trait.${target}" ${trait})
    endforeach()
  endforeach()

  set(
    properties
    "BINARY_DIR;CUDA_SEPARABLE_COMPILATION;COMPILE_OPTIONS;COMPILE_FLAGS;CUWELD_DEVICE_LTO"
  )
  list(APPEND properties "CUDA_COMPILER_LAUNCHER;CXX_COMPILER_LAUNCHER;RULE_LAUNCH_COMPILE")
  list(APPEND properties "RULE_LAUNCH_LINK;CUDA_RESOLVE_DEVICE_SYMBOLS;POSITION_INDEPENDENT_CODE")
  set(properties.STATIC_LIBRARY "${properties}")
  set(properties.OBJECT_LIBRARY "${properties}")
  foreach(output IN ITEMS PTX CUBIN FATBIN OPTIX)
    list(APPEND properties.OBJECT_LIBRARY CUDA_${output}_COMPILATION)
  endforeach()
  list(APPEND properties "CUDA_ARCHITECTURES;CUDA_RUNTIME_LIBRARY;CUWELD_PRIVATE_DEVICE_VARIABLES")
  list(APPEND properties "CUWELD_SEALED;LINK_OPTIONS;LINK_DEPENDS_NO_SHARED;SKIP_BUILD_RPATH")
  set(properties.SHARED_LIBRARY "${properties}")
  set(properties.MODULE_LIBRARY "${properties};_CUWELD_LINK_SETTINGS")
  set(properties.EXECUTABLE "${properties};_CUWELD_LINK_SETTINGS;ENABLE_EXPORTS")

  # CMake is slow, so what reads a target's properties is written out, with no loop.
  foreach(
    type
    IN
    ITEMS STATIC_LIBRARY OBJECT_LIBRARY SHARED_LIBRARY MODULE_LIBRARY EXECUTABLE
  )
    list(
      TRANSFORM properties.${type}
      REPLACE "^.+$" "get_property(\\0 TARGET \"\${target}\" PROPERTY \\0)\n"
      OUTPUT_VARIABLE reads
    )
    list(TRANSFORM properties.${type} REPLACE "^.+$" "|\${\\0}" OUTPUT_VARIABLE values)
    cmake_language(
      EVAL CODE
        "function(_cuweld_likeness_of_${type} target out)\n"
        ${reads}
        "set(\${out} \""
        ${values}
        "\" PARENT_SCOPE)\nendfunction()"
    )
  endforeach()

  set(classes "")
  foreach(target IN LISTS managed)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    if(NOT DEFINED properties.${type})
      continue()
    endif()
    set(
      traits
      "${type};${one_trait.${target}};${imposed_trait.${target}};${linked_trait.${target}};${flagged_trait.${target}}"
    )
    cmake_language(CALL _cuweld_likeness_of_${type} "${target}" likeness)
    string(MD5 class "${traits}${likeness}")
    if(NOT DEFINED members.${class})
      list(APPEND classes ${class})
      set_property(GLOBAL PROPERTY _CUWELD_CLASS.${class}.TRAITS ${traits})
    endif()
    string(APPEND members.${class} ";${target}")
  endforeach()
  foreach(class IN LISTS classes)
    set_property(GLOBAL PROPERTY _CUWELD_CLASS.${class}.TARGETS ${members.${class}})
  endforeach()
  set(${out} "${classes}" PARENT_SCOPE)
endfunction()

function(_cuweld_class_property class name out)
  get_property(value GLOBAL PROPERTY _CUWELD_CLASS.${class}.${name})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# The targets of the classes that have a match for every one of the further arguments among their traits.
function(_cuweld_targets_with classes out)
  set(found "")
  foreach(class IN LISTS classes)
    get_property(traits GLOBAL PROPERTY _CUWELD_CLASS.${class}.TRAITS)
    get_property(targets GLOBAL PROPERTY _CUWELD_CLASS.${class}.TARGETS)
    foreach(pattern IN LISTS ARGN)
      if(NOT traits MATCHES "${pattern}")
        set(targets "")
      endif()
    endforeach()
    list(APPEND found ${targets})
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# The targets that may get a flag for RDC from a library's interface.
function(_cuweld_heirs_of_rdc_flags targets out)
  set(origins "")
  foreach(target IN LISTS targets)
    get_property(options TARGET "${target}" PROPERTY INTERFACE_COMPILE_OPTIONS)
    if(options MATCHES "${_cuweld_rdc_flag}")
      list(APPEND origins "${target}")
    endif()
  endforeach()
  set(heirs "")
  if(NOT origins STREQUAL "")
    _cuweld_walk(DOWN "${targets}" ignored)
    _cuweld_walk(UP "${origins}" heirs)
  endif()
  set(${out} "${heirs}" PARENT_SCOPE)
endfunction()

# False for a target that compiles to PTX or the like.
function(_cuweld_makes_objects target out)
  set(${out} TRUE PARENT_SCOPE)
  foreach(output IN ITEMS PTX CUBIN FATBIN OPTIX)
    get_property(is_other TARGET "${target}" PROPERTY CUDA_${output}_COMPILATION)
    if(is_other)
      set(${out} FALSE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Adds the trait rdc, and turns RDC on where Cuweld gives it and the project has not said otherwise.
function(_cuweld_give_rdc classes)
  foreach(class IN LISTS classes)
    _cuweld_class_property(${class} TARGETS targets)
    _cuweld_class_property(${class} TRAITS traits)
    list(GET targets 0 target)
    get_property(has_rdc TARGET "${target}" PROPERTY CUDA_SEPARABLE_COMPILATION)
    get_property(options TARGET "${target}" PROPERTY COMPILE_OPTIONS)
    get_property(flags TARGET "${target}" PROPERTY COMPILE_FLAGS)
    _cuweld_variable("${target}" CMAKE_CUDA_FLAGS common)
    _cuweld_variable("${target}" CMAKE_CUDA_COMPILER_LOADED has_cuda)
    set(flags "${common};${options};${flags};$ENV{NVCC_PREPEND_FLAGS};$ENV{NVCC_APPEND_FLAGS}")
    _cuweld_makes_objects("${target}" makes_objects)
    _cuweld_cxx_is_nvcc("${target}" is_cxx_too)

    if("imposed" IN_LIST traits AND NOT has_cuda AND NOT is_cxx_too)
      foreach(each IN LISTS targets)
        _cuweld_keep_buildable("${each}")
      endforeach()
    endif()
    if(NOT makes_objects)
      set(has_rdc FALSE)
    elseif(
      "imposed" IN_LIST traits
      AND "${has_rdc}" STREQUAL ""
      AND NOT flags MATCHES "${_cuweld_no_rdc_flag}"
    )
      set(has_rdc TRUE)
      if(has_cuda)
        set_property(TARGET ${targets} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
      endif()
    else()
      if(NOT has_rdc)
        list(REMOVE_ITEM traits imposed)
      endif()
      if("flagged" IN_LIST traits OR flags MATCHES "${_cuweld_rdc_flag}")
        set(has_rdc TRUE)
      elseif(is_cxx_too AND NOT has_rdc)
        _cuweld_cxx_has_rdc("${target}" has_rdc)
      endif()
    endif()
    if(has_rdc)
      list(APPEND traits rdc)
    endif()
    set_property(GLOBAL PROPERTY _CUWELD_CLASS.${class}.TRAITS ${traits})
  endforeach()
  _cuweld_make_position_independent("${classes}")
endfunction()

# An archive inside a shared library must be position-independent. That is seen to for those with RDC,
# and for all inside a library that Cuweld has given RDC.
function(_cuweld_make_position_independent classes)
  _cuweld_targets_with("${classes}" with_rdc "STATIC|OBJECT" rdc)
  _cuweld_targets_with("${classes}" loadable "SHARED|MODULE")
  _cuweld_targets_with("${classes}" imposed "SHARED|MODULE" imposed)
  _cuweld_project_targets(archives ignored)
  list(REMOVE_ITEM archives ${loadable} "")
  _cuweld_of_type("STATIC|OBJECT" "${archives}" archives)
  if(archives STREQUAL "" OR loadable STREQUAL "" OR "${with_rdc}${imposed}" STREQUAL "")
    return()
  endif()
  _cuweld_walk(DOWN "${imposed}" wanted)
  _cuweld_walk(DOWN "${loadable}" inside)
  set(outside "${with_rdc}")
  list(REMOVE_ITEM outside ${inside} "")
  list(REMOVE_ITEM with_rdc ${outside} "")
  list(APPEND wanted ${with_rdc})
  _cuweld_of_type("STATIC|OBJECT" "${wanted}" wanted)
  foreach(target IN LISTS wanted)
    get_property(is_chosen TARGET "${target}" PROPERTY POSITION_INDEPENDENT_CODE SET)
    if(NOT is_chosen)
      set_property(TARGET "${target}" PROPERTY POSITION_INDEPENDENT_CODE ON)
    endif()
  endforeach()
endfunction()
