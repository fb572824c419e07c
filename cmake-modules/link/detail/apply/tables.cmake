# Writes and compiles a binary's registration code: runtime/start.c, and tables for it. The same
# facts go into the binary as text, its manifest (docs/formats.md).
#
# Reads   image and unit records; setting.target, .type; plan.runtime; link.work
# Writes  no record

# Compiles <object>, which registers <images> as those of the binary <name>. <own> are the units that
# it has hooks for, and <hidden> the host symbols that it must keep to itself. Of the units whose code it
# cannot point to, it has copies of <kept>.
function(
  _cuweld_compile_registration
  object
  name
  images
  own
  hidden
  is_sealed
  kept
)
  set(maker binary)
  set(head "#define OWN_KIND 0\n")
  if(is_sealed)
    set(head "#define OWN_KIND SEALED\n")
  endif()
  if(setting.type STREQUAL "STATIC_LIBRARY")
    set(maker archive)
    set(head "#define OWN_KIND ON_DEMAND\n")
  elseif(own STREQUAL "" AND NOT plan.runtime STREQUAL "shared")
    string(APPEND head "#define CUWELD_NO_RUNTIME\n")
  endif()
  _cuweld_collect("${images}" members members)
  _cuweld_collect("${images}" helpers helpers)
  list(REMOVE_DUPLICATES helpers)
  list(SORT helpers)
  _cuweld_spell_code("${members}" "${helpers}" "${own}" ${is_sealed} "${kept}" code)

  set(manifest "cuweld 2\ntarget ${setting.target}\nmaker ${maker}\n")
  set(table "")
  set(hooks "")
  set(index 0)
  foreach(image IN LISTS images)
    _cuweld_spell_image(${image} ${index} more_code row more_hooks lines)
    string(APPEND code "${more_code}")
    string(APPEND table "${row}")
    string(APPEND hooks "${more_hooks}")
    string(APPEND manifest "${lines}")
    math(EXPR index "${index} + 1")
  endforeach()
  set(rows "")
  set(count 0)
  foreach(unit IN LISTS helpers)
    if(NOT is_helper.${${unit}.key})
      set(is_helper.${${unit}.key} TRUE)
      string(APPEND rows "  {${${unit}.c_row}, 0, ${${unit}.c_place}, REACHED},\n")
      string(
        APPEND manifest
        "helper ${${unit}.key} ${${unit}.id} ${${unit}.listed_place}${${unit}.listed_origin}\n"
      )
      math(EXPR count "${count} + 1")
    endif()
  endforeach()

  # report/constructors.cmake fills in this room after the link.
  set(room "")
  if(maker STREQUAL "binary")
    _cuweld_select("${own}" place own linked)
    list(LENGTH linked length)
    string(REPEAT " 0000000000000000" ${length} room)
    _cuweld_spell_visibility("${linked}" "${hidden}" visibility)
  endif()
  if(is_sealed)
    _cuweld_spell_sealed("${linked}" "${members};${helpers}" "${kept}" lines)
    string(APPEND manifest "${lines}")
  endif()
  _cuweld_spell_late_images("${images}" "${own}" definitions late)
  string(APPEND head "${definitions}")
  string(APPEND hooks "${late}")
  _cuweld_write("${link.work}/manifest" "${manifest}constructors${room}\n")
  string(LENGTH "${manifest}constructors" at)
  _cuweld_embed(cuweld_manifest .cuweld "${link.work}/manifest" embedded)
  _cuweld_c_string("${name}" name)
  _cuweld_c_string("${RUNTIME_FOLDER}/start.c" start)
  _cuweld_write(
    "${link.work}/registration.c"
    "${head}#include ${start}\n${embedded}${code}static struct unit helpers[] = {\n${rows}};\nstatic struct image images[] = {\n${table}};\nBINARY(${name}, cuweld_manifest + ${at}, ${count}, helpers)\n${hooks}${visibility}"
  )
  _cuweld_compile_generated("${link.work}" registration.c "${object}")
endfunction()

# C that gives access to each unit's relocatable code, for the driver to link. Sets how the tables list
# each: <unit>.c_row, .c_place, .listed_place, .listed_origin, .listed_use.
function(
  _cuweld_spell_code
  members
  helpers
  own
  is_sealed
  kept
  out
)
  set(is_archive FALSE)
  set(scope hidden)
  if(setting.type STREQUAL "STATIC_LIBRARY")
    set(is_archive TRUE)
    set(scope default)
    _cuweld_callees("${own}" reached)
  else()
    _cuweld_select("${members}" is_reached TRUE reached)
  endif()
  foreach(list IN ITEMS own reached kept)
    foreach(unit IN LISTS ${list})
      set(is_${list}.${unit} TRUE)
    endforeach()
  endforeach()
  set(code "")
  set(units ${helpers} ${members}) # the manifest lists what was given in the order of its code
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(key ${${unit}.key})
    set(place ${${unit}.place})
    set(origin "${${${unit}.registrar}.soname}")
    set(c_origin 0)
    set(wrapper 0)
    set(c_place COPY)
    if(place STREQUAL "lower")
      set(c_place LOWER)
      _cuweld_c_string("${origin}" c_origin)
    elseif(is_own.${unit})
      set(c_place OWN)
      string(REPLACE archived own place ${place})
    elseif(NOT place STREQUAL "given" OR NOT setting.type STREQUAL "SHARED_LIBRARY")
      set(place copy)
      if(origin STREQUAL "")
        set(origin "${${unit}.target}")
      endif()
    endif()
    if(place STREQUAL "own" AND NOT is_sealed AND NOT (is_archive AND is_kept.${unit}))
      string(APPEND code "LINKED(${${unit}.symbol}, ${scope})\n")
      set(wrapper &__fatbinwrap${${unit}.symbol})
    elseif(NOT place STREQUAL "lower" AND is_kept.${unit})
      set(wrapper &copy_${key})
      set(section .cuweld.code)
      if(place STREQUAL "given")
        set(section .cuweld.given)
      endif()
      if(NOT is_embedded.${key})
        set(is_embedded.${key} TRUE)
        _cuweld_embed_or_refer(cuweld_code_${key} ${section} "${${unit}.code}" "${${unit}.home}" ${key} embedded)
        string(APPEND code "${embedded}COPIED(${key})\n")
      endif()
    endif()
    set(listed_use spare)
    if(is_reached.${unit})
      set(listed_use reached)
    endif()
    set(listed_origin "")
    if(NOT origin STREQUAL "")
      set(listed_origin " ${origin}")
    endif()
    set(listed_place ${place})
    set(c_row "0x${key}u, \"${${unit}.id}\", ${c_origin}, ${wrapper}")
    foreach(
      field
      IN
      ITEMS c_row c_place listed_place listed_origin listed_use
    )
      set(${unit}.${field} "${${field}}" CACHE INTERNAL "")
    endforeach()
  endforeach()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# The manifest's lines for a sealed binary: what `cuweld check` would read in the code of its <own> units,
# and which of all <units> have lost theirs.
function(_cuweld_spell_sealed own units kept out)
  set(lines "")
  _cuweld_collect("${units}" data data)
  _cuweld_collect("${own}" needs needs)
  _cuweld_intersect("${data}" "${needs}" wanted)
  foreach(unit IN LISTS own)
    set(kernels "${${unit}.kernels}")
    list(REMOVE_ITEM kernels ${${unit}.unlaunched} "")
    set(variables "${${unit}.variables}")
    list(REMOVE_ITEM variables ${${unit}.weak_data} "")
    _cuweld_intersect("${${unit}.weak_data}" "${${unit}.variables}" inline)
    _cuweld_intersect("${${unit}.needs}" "${wanted}" uses)
    list(APPEND uses ${${unit}.data})
    list(REMOVE_ITEM uses ${${unit}.variables} "")
    set(
      fields
      "codes=${${unit}.codes} kernels=${kernels} variables=${variables} inline=${inline} uses=${uses}"
    )
    string(REPLACE ";" "," fields "${fields}")
    string(APPEND lines "sealed ${${unit}.key} ${fields}\n")
  endforeach()
  list(REMOVE_ITEM units ${kept} "")
  _cuweld_select("${units}" c_place "OWN|COPY" units)
  _cuweld_collect("${units}" key keys)
  list(REMOVE_DUPLICATES keys)
  list(JOIN keys " " keys)
  set(${out} "${lines}dropped ${keys}\n" PARENT_SCOPE)
endfunction()

# C for an array of the keys of <units>, and its name; 0 for none.
function(_cuweld_spell_keys units name code_out name_out)
  _cuweld_collect("${units}" key keys)
  list(REMOVE_DUPLICATES keys)
  list(SORT keys)
  set(code "")
  if(keys STREQUAL "")
    set(name 0)
  else()
    list(JOIN keys "u, 0x" keys)
    set(code "static const uint64_t ${name}[] = {0x${keys}u, 0};\n")
  endif()
  set(${code_out} "${code}" PARENT_SCOPE)
  set(${name_out} ${name} PARENT_SCOPE)
endfunction()

function(
  _cuweld_spell_image
  image
  index
  code_out
  row_out
  hooks_out
  manifest_out
)
  set(code "")
  set(fatbin 0)
  set(digest none)
  set(pieces 0)
  set(codes "${${image}.codes}")
  set(key "${${image}.fatbin}")
  if(NOT key STREQUAL "")
    set(fatbin cuweld_image_${index})
    set(digest ${${key}.digest})
    _cuweld_spell_fatbin(${image} ${index} code pieces)
  endif()
  set(compiled "")
  foreach(number IN LISTS ${image}.numbers)
    list(APPEND compiled ${${image}.${number}.compiled})
    if(${image}.is_standalone)
      list(
        TRANSFORM codes
        REPLACE "^compute_${number}$" compute_${${${image}.${number}.pieces}.virtual}
      )
    endif()
  endforeach()
  list(REMOVE_DUPLICATES codes)
  list(JOIN codes "," codes)
  set(manifest "image digest=${digest} lto=${${image}.lto} codes=${codes}\n")
  _cuweld_spell_members(${image} ${index} members hooks lines)
  string(APPEND code "${members}")
  string(APPEND manifest "${lines}")
  foreach(list IN ITEMS ${image}.helpers compiled)
    string(REGEX MATCH "[a-z]+$" name ${list})
    _cuweld_spell_keys("${${list}}" ${name}_${index} array ${name}_array)
    string(APPEND code "${array}")
  endforeach()
  _cuweld_collect("${${image}.helpers}" key keys)
  if(NOT keys STREQUAL "")
    list(REMOVE_DUPLICATES keys)
    list(JOIN keys " " keys)
    string(APPEND manifest "uses ${keys}\n")
  endif()

  set(late 0)
  if(NOT "${${image}.late}" STREQUAL "")
    set(late &late_${index})
    string(APPEND code "static struct late late_${index};\n")
    string(REPLACE MODULE_LIBRARY always use ${setting.type})
    string(REPLACE SHARED_LIBRARY needed use ${use})
    string(APPEND manifest "late ${use}\n")
  endif()
  set(standalone 0)
  if(${image}.is_standalone)
    set(standalone 1)
  endif()
  list(LENGTH ${image}.members count)
  string(TOUPPER "LTO_${${image}.lto}" lto)
  set(
    row
    "  {${fatbin}, ${lto}, ${standalone}, ${count}, members_${index}, .helpers = ${helpers_array}, "
  )
  string(APPEND row "${compiled_array}, ${pieces}, witnesses_${index}, ${late}},\n")
  set(${code_out} "${code}" PARENT_SCOPE)
  set(${row_out} "${row}" PARENT_SCOPE)
  set(${hooks_out} "${hooks}" PARENT_SCOPE)
  set(${manifest_out} "${manifest}" PARENT_SCOPE)
endfunction()

# A unit whose device variables follow its host variables gets a witness, a symbol that the loader
# treats as it does those.
function(
  _cuweld_spell_members
  image
  index
  code_out
  hooks_out
  manifest_out
)
  set(code "")
  set(rows "")
  set(witnesses "")
  set(hooks "")
  set(manifest "")
  set(position 0)
  foreach(unit IN LISTS ${image}.members)
    set(key ${${unit}.key})
    set(variables 0)
    if(${unit}.state STREQUAL "shared")
      list(SUBLIST ${unit}.shared_names 0 10 names)
      list(JOIN names ", " names)
      _cuweld_c_string("${names}" variables)
    endif()
    set(witness 0)
    if(${unit}.copies STREQUAL "host" AND ${unit}.listed_place MATCHES "own|copy")
      set(scope hidden)
      if(${unit}.is_visible)
        set(scope default)
      endif()
      string(APPEND code "WITNESS(${key}, ${scope})\n")
      if(${unit}.state STREQUAL "shared")
        set(witness &__cuweld_unit_${key})
      endif()
    endif()
    if(${unit}.listed_place STREQUAL "own")
      string(APPEND hooks "HOOK(${${unit}.symbol}, hidden, ${index}, ${position})\n")
    elseif(${unit}.listed_place STREQUAL "open")
      string(APPEND hooks "HOOK(${${unit}.symbol}, default, ${index}, ${position})\n")
    endif()
    string(TOUPPER "${${unit}.listed_use}" use)
    string(APPEND rows "  {${${unit}.c_row}, ${variables}, ${${unit}.c_place}, ${use}},\n")
    string(APPEND witnesses "${witness}, ")
    string(
      APPEND manifest
      "unit ${key} ${${unit}.id} ${${unit}.listed_place} ${${unit}.listed_use} ${${unit}.state} "
      "${${unit}.copies}${${unit}.listed_origin}\n"
    )
    math(EXPR position "${position} + 1")
  endforeach()
  string(APPEND code "static struct unit members_${index}[] = {\n${rows}};\n")
  string(APPEND code "static const void *const witnesses_${index}[] = {${witnesses}};\n")
  set(${code_out} "${code}" PARENT_SCOPE)
  set(${hooks_out} "${hooks}" PARENT_SCOPE)
  set(${manifest_out} "${manifest}" PARENT_SCOPE)
endfunction()

# A library's kernels are offered to other binaries, but its own code keeps to its own, whatever else
# has their names. So do the variables of an adopted unit. A reference sets a symbol's visibility for
# the whole link; a weak one pulls in no archive member.
function(_cuweld_spell_visibility units hidden out)
  set(protected "")
  if(NOT setting.type STREQUAL "EXECUTABLE")
    foreach(unit IN LISTS units)
      if(NOT ${${unit}.object}.is_hidden AND NOT ${unit}.id MATCHES "${DEVICE_RUNTIME_ID}")
        string(APPEND protected ";${${unit}.kernels};${${${unit}.object}.stubs}")
        if(${unit}.copies STREQUAL "host")
          string(APPEND protected ";${${unit}.data}")
        endif()
      endif()
    endforeach()
  endif()
  list(FILTER protected EXCLUDE REGEX "^(__nv_static_|_ZZ|$)")
  list(REMOVE_DUPLICATES protected)
  list(REMOVE_ITEM protected ${hidden} "")
  set(code "")
  foreach(scope IN ITEMS protected hidden)
    list(TRANSFORM ${scope} REPLACE "^.+$" "\".weak \\0\\\\n.${scope} \\0\\\\n.dc.a \\0\\\\n\"\n")
    string(APPEND code ${${scope}})
  endforeach()
  if(NOT code STREQUAL "")
    set(code "__asm__(\".pushsection .cuweld.names, \\\"e\\\"\\n\"\n${code}\".popsection\");\n")
  endif()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()
