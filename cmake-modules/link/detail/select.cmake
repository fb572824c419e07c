# Chooses the modules of the binary's device code:
#   own_modules      linked into the binary: its objects, the archive members that its host code
#                    pulls in, and those that device code needs (also in `forced_ids`)
#   lower_modules    see read-libraries.cmake
#   copied_modules   the foreign modules that device code needs
# Sets <key>.calls, the modules that supply its undefined symbols, and <key>.reached for the own
# modules and all that they call.

function(_cuweld_select_modules)
  _cuweld_survey_inputs()

  # Shared libraries work without a link over them, only more slowly where they share variables.
  if(lower_modules AND NOT own_modules AND NOT device_archives AND NOT CMAKE_CUDA_COMPILER)
    _cuweld_find_nvcc(nvcc)
    if(NOT nvcc)
      message(
        STATUS
        "Cuweld: no nvcc was found, so the libraries of ${setting.TARGET} keep their own device links"
      )
      _cuweld_put(lower_modules "")
    endif()
  endif()

  # A member that device code needs may pull in more members on the host side, and so on.
  set(forced_ids "")
  set(left_out "${archive_ids}")
  while(TRUE)
    if(left_out)
      _cuweld_trial_link(own_modules)
    endif()
    set(before "${forced_ids}")
    _cuweld_set_prelinked_apart()
    _cuweld_resolve_calls()
    _cuweld_reclaim_prelinked()
    foreach(key IN LISTS own_modules apart_modules)
      list(REMOVE_ITEM left_out ${${key}.id})
    endforeach()
    if(NOT left_out OR forced_ids STREQUAL before)
      break()
    endif()
  endwhile()

  foreach(key IN LISTS own_modules)
    _cuweld_target_of("${file_of.${${key}.id}}" target)
    _cuweld_put(${key}.target "${target}")
  endforeach()
  _cuweld_follow_calls("${own_modules}" reached)
  foreach(key IN LISTS reached)
    _cuweld_put(${key}.reached TRUE)
  endforeach()
  return(PROPAGATE own_modules copied_modules forced_ids words)
endfunction()

# Only the linker knows which members it takes, so it links once with whatever is missing ignored.
function(_cuweld_trial_link out)
  string(REGEX REPLACE ";-(Wl,-)?z;(-Wl,)?defs" "" arguments ";${words}")
  string(REGEX REPLACE ";-Wl,--?(Map|dependency-file);[^;]*" "" arguments "${arguments}")
  set(checks "no-undefined|no-allow-shlib-undefined|fatal-warnings|zdefs|(Map|dependency-file)=.*")
  list(FILTER arguments EXCLUDE REGEX "^(-Wl,--?(${checks})|${strip_option}|.*cudart_static.*|)$")
  list(TRANSFORM forced_ids PREPEND "-Wl,-u,__fatbinwrap" OUTPUT_VARIABLE forced)
  list(
    APPEND arguments
    -Wl,--unresolved-symbols=ignore-all,--allow-multiple-definition,--noinhibit-exec,-S
  )
  list(LENGTH forced_ids turn)
  set(trial "${work}/trial${turn}")
  _cuweld_link_command("${forced};${arguments}" "${trial}" command)
  _cuweld_tool(ignored ${command})
  _cuweld_recall_own_keys()
  _cuweld_read_modules("${trial}" 0 keys)
  _cuweld_put(linked_by_others ${linked_in.0.${trial}})
  set(${out} "${keys}" PARENT_SCOPE)
endfunction()

# Makes each module a candidate supplier of its symbols. The first for a symbol wins.
macro(_cuweld_offer keys)
  _cuweld_load_facts("${keys}")
  foreach(field IN ITEMS defines offers)
    foreach(offered IN ITEMS ${keys})
      foreach(name IN LISTS ${offered}.${field})
        list(APPEND supplier.${name} ${offered})
      endforeach()
    endforeach()
  endforeach()
endmacro()

# Looks for a symbol in the binary and its Cuweld libraries, then in the archives, then in foreign
# libraries, then in the toolkit's device runtime. The later ones are read only when needed.
function(_cuweld_resolve_calls)
  set(waiting ${own_modules} ${lower_modules})
  list(REMOVE_DUPLICATES waiting)
  _cuweld_offer("${waiting}")
  foreach(key IN LISTS waiting)
    set(chosen.${key} TRUE)
  endforeach()
  set(copied_modules "")
  set(
    unread
    _cuweld_candidates_in_archives
    _cuweld_candidates_in_foreign
    _cuweld_candidates_in_device_runtime
  )
  while(waiting)
    list(POP_FRONT waiting key)
    set(calls "")
    foreach(symbol IN LISTS ${key}.needs)
      while(NOT DEFINED supplier.${symbol} AND unread)
        list(POP_FRONT unread source)
        cmake_language(CALL ${source} more)
        _cuweld_offer("${more}")
      endwhile()
      # Where two libraries define a symbol, each keeps to its own.
      set(supplier "")
      foreach(candidate IN LISTS supplier.${symbol})
        if(
          NOT supplier
          OR (chosen.${candidate} AND "${${candidate}.library}" STREQUAL "${${key}.library}")
        )
          set(supplier ${candidate})
        endif()
      endforeach()
      # Without one, nvlink is the judge: the caller may be dead code.
      if(NOT supplier)
        set(unknown *)
        set(supplier "${supplier.${unknown}}")
      endif()
      list(APPEND calls ${supplier})
    endforeach()
    list(REMOVE_DUPLICATES calls)
    _cuweld_put(${key}.calls ${calls})

    foreach(supplier IN LISTS calls)
      if(NOT chosen.${supplier})
        set(chosen.${supplier} TRUE)
        list(APPEND waiting ${supplier})
        if(supplier IN_LIST foreign_modules AND NOT ${supplier}.id MATCHES "${device_runtime_id}")
          list(APPEND copied_modules ${supplier})
        else()
          list(APPEND own_modules ${supplier})
          list(APPEND forced_ids ${${supplier}.id})
        endif()
      endif()
    endforeach()
  endwhile()
  if(forced_ids MATCHES "${device_runtime_id}" AND NOT words MATCHES "cudadevrt")
    list(APPEND words "${toolkit.libraries}/libcudadevrt.a")
  endif()
  return(PROPAGATE own_modules copied_modules forced_ids words)
endfunction()

function(_cuweld_candidates_in_archives out)
  _cuweld_recall_own_keys()
  set(keys "")
  foreach(archive IN LISTS device_archives)
    _cuweld_read_archive("${archive}" found)
    list(APPEND keys ${found})
  endforeach()
  set(${out} "${keys}" PARENT_SCOPE)
endfunction()

function(_cuweld_candidates_in_foreign out)
  set(${out} "${foreign_modules}" PARENT_SCOPE)
endfunction()

function(_cuweld_candidates_in_device_runtime out)
  _cuweld_load_toolkit()
  _cuweld_read_archive("${toolkit.libraries}/libcudadevrt.a" keys)
  foreach(key IN LISTS keys)
    _cuweld_put(file_of.${${key}.id} "${toolkit.libraries}/libcudadevrt.a")
  endforeach()
  set(${out} "${keys}" PARENT_SCOPE)
endfunction()

# <keys> and every module that they call, directly or not.
function(_cuweld_follow_calls keys out)
  set(found "")
  while(keys)
    list(POP_BACK keys key)
    if(NOT followed.${key})
      set(followed.${key} TRUE)
      list(APPEND found ${key})
      list(APPEND keys ${${key}.calls})
    endif()
  endwhile()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_cuweld_place key out)
  if(key IN_LIST own_modules)
    set(${out} own PARENT_SCOPE)
  elseif(key IN_LIST copied_modules)
    set(${out} copy PARENT_SCOPE)
  else()
    set(${out} lower PARENT_SCOPE)
  endif()
endfunction()
