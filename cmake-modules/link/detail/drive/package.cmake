# The code that lets an archive of RDC be linked with no device link: images and their registration,
# as one more member. A linker takes that member only if nothing else registers the archive's units.
#
# Reads   setting.*, link.work
# Writes  unit and image records; plan.problem
#         <unit>.home   as for an image (plan/package.cmake), of its copy

# Plans and makes the images of <own>, which may call <spare> and <given> units and the device runtime.
# Returns the images, and <own> with all that it calls.
function(
  _cuweld_build_package
  own
  spare
  given
  images_out
  units_out
)
  _cuweld_set(plan.problem "")
  _cuweld_set(plan.hidden_archives "^$")
  _cuweld_require_toolkit()
  foreach(unit IN LISTS spare)
    set(${unit}.place archived CACHE INTERNAL "")
  endforeach()
  foreach(unit IN LISTS own)
    set(${unit}.place own CACHE INTERNAL "")
  endforeach()
  _cuweld_learn_units("${own}")
  set(candidates "${own}")
  _cuweld_needs_more("${own}" is_lacking)
  if(is_lacking)
    _cuweld_device_runtime(runtime)
    _cuweld_learn_units("${spare};${runtime}")
    list(APPEND candidates ${spare} ${given} ${runtime})
  endif()
  _cuweld_resolve("${own}" "${candidates}" units is_lacking)
  foreach(unit IN LISTS units)
    if(${unit}.place STREQUAL "archived")
      set(${unit}.place own CACHE INTERNAL "")
    endif()
  endforeach()
  _cuweld_select("${units}" place own members)
  _cuweld_plan_copies("${members}" "" ignored)
  _cuweld_plan_ties("${units}" "${members}" "")
  set(images "")
  if("${plan.problem}" STREQUAL "")
    _cuweld_build_images("${units}" "" TRUE images)
  endif()
  set(${images_out} "${images}" PARENT_SCOPE)
  set(${units_out} "${members}" PARENT_SCOPE)
endfunction()

# Compiles <object> from those of <images> that have one of <own> as a member. <cause_out> says why
# that cannot be done, or is "".
function(
  _cuweld_compile_member
  object
  name
  images
  own
  cause_out
)
  # The toolkit's device runtime is a member of another archive, which needs its hook from here.
  _cuweld_callees("${own}" called)
  _cuweld_select("${called}" id "${DEVICE_RUNTIME_ID}" runtimes)
  list(APPEND own ${runtimes})
  foreach(unit IN LISTS own)
    set(is_hooked.${unit} TRUE)
  endforeach()
  set(needed "")
  foreach(image IN LISTS images)
    foreach(unit IN LISTS ${image}.members)
      if(is_hooked.${unit})
        list(APPEND needed ${image})
        break()
      endif()
    endforeach()
  endforeach()
  _cuweld_collect("${needed}" failure failures)
  string(REGEX MATCH "^[^\n]+" cause "${plan.problem}${failures}")
  if(cause STREQUAL "")
    set(kept "")
    foreach(image IN LISTS needed)
      _cuweld_archive_copies(${image} copies)
      list(APPEND kept ${copies})
      foreach(unit IN LISTS copies)
        _cuweld_set(${unit}.home ${${image}.home})
      endforeach()
    endforeach()
    _cuweld_compile_registration("${object}" "${name}" "${needed}" "${own}" "" FALSE "${kept}")
  endif()
  set(${cause_out} "${cause}" PARENT_SCOPE)
endfunction()
