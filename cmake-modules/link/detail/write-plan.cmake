# Writes <binary>.cuweld.json, the plan that the link followed (docs/formats.md).

function(_cuweld_json_string text out)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" text "${text}")
  string(REGEX REPLACE "[\n\t${semicolon}-${close_bracket}]" " " text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Pairs of a name and a text, as the fields of an object. A name that ends in [] takes a list.
function(_cuweld_json_fields out)
  set(json "")
  math(EXPR last "${ARGC} - 2")
  foreach(index RANGE 1 ${last} 2)
    math(EXPR next "${index} + 1")
    _cuweld_json_string("${ARGV${next}}" value)
    string(REPLACE "[]" "" name "${ARGV${index}}")
    if(NOT name STREQUAL "${ARGV${index}}")
      string(REPLACE ";" "\", \"" value "[${value}]")
      string(REPLACE "[\"\"]" "[]" value "${value}")
    endif()
    string(APPEND json ", \"${name}\": ${value}")
  endforeach()
  string(SUBSTRING "${json}" 2 -1 json)
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

function(_cuweld_write_plan)
  if(NOT programs)
    file(REMOVE "${output}.cuweld.json")
    return()
  endif()
  set(entries "")
  foreach(program IN LISTS programs)
    set(modules "")
    foreach(key IN LISTS ${program}.modules)
      _cuweld_module_json(${key} fields)
      string(APPEND modules ",\n      {${fields}}")
    endforeach()
    string(SUBSTRING "${modules}" 1 -1 modules)
    _cuweld_json_fields(
      fields
      why "${${program}.why}"
      image "${${program}.image}"
      coveredBy "${${program}.cover}"
      "codes[]" "${${program}.codes}"
      lto "${${program}.lto}"
      ltoWhy "${${program}.lto_why}"
    )
    string(APPEND entries ",\n    {${fields}, \"modules\": [${modules}\n    ]}")
  endforeach()
  string(SUBSTRING "${entries}" 1 -1 entries)
  string(TOLOWER "${grouped}" is_grouped)
  cmake_path(GET output FILENAME file)
  _cuweld_json_fields(
    fields
    target "${setting.TARGET}"
    type "${setting.TYPE}"
    configuration "${setting.CONFIG}"
    file "${file}"
    runtime "${runtime}"
    runtimeWhy "${runtime_why}"
    "keptLibraries[]" "${kept_libraries}"
  )
  file(
    WRITE "${output}.cuweld.json"
    "{\n  \"format\": 1, ${fields}, \"grouped\": ${is_grouped},\n  \"programs\": [${entries}\n  ]\n}\n"
  )
endfunction()

function(_cuweld_module_json key out)
  _cuweld_place(${key} place)
  _cuweld_describe(${key} name)
  _cuweld_sharing(${key} sharing variables)
  set(lto false)
  if(key IN_LIST ${program}.optimised)
    set(lto true)
  endif()
  _cuweld_json_fields(
    fields
    key ${key}
    id "${${key}.id}"
    name "${name}"
    target "${${key}.target}"
    place ${place}
    library "${${key}.soname}"
    "calls[]" "${${key}.calls}"
    "variables[]" "${variables}"
  )
  set(${out} "${fields}, \"optimised\": ${lto}" PARENT_SCOPE)
endfunction()
