# Writes and compiles the binary's registration code: registration/start.c, and tables for it. The same
# facts go into the binary as text, its manifest (docs/formats.md).

set(registration_folder "${CMAKE_CURRENT_LIST_DIR}/registration")

function(_cuweld_c_string text out)
  string(REGEX REPLACE "([\\\"?])" "\\\\\\1" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Appends to `code` an array named <symbol> that holds a file.
function(_cuweld_embed symbol section file)
  _cuweld_c_string("${file}" for_assembler)
  _cuweld_c_string("${for_assembler}" for_c)
  string(APPEND code "EMBED(${symbol}, \"${section}\", ${for_c})\n")
  return(PROPAGATE code)
endfunction()

# Compiles <object>. <constructors> is the number of addresses that the manifest leaves room for.
function(_cuweld_compile_registration object constructors)
  set(code "")
  set(manifest "cuweld 1\ntarget ${setting.TARGET}\n")
  set(table "")
  set(hooks "")
  set(index 0)
  _cuweld_uncovered_programs(registering)
  foreach(program IN LISTS registering)
    _cuweld_describe_program(${program} ${index})
    math(EXPR index "${index} + 1")
  endforeach()
  string(REPEAT " 0000000000000000" ${constructors} room)
  file(WRITE "${work}/manifest" "${manifest}constructors${room}\n")
  _cuweld_embed(cuweld_manifest .cuweld "${work}/manifest")

  cmake_path(GET output FILENAME name)
  if(words MATCHES ";-Wl,--?(soname|h)(;-Wl,|=)([^;]+)")
    set(name "${CMAKE_MATCH_3}")
  endif()
  _cuweld_c_string("${name}" name)
  string(LENGTH "${manifest}constructors" at)

  file(
    WRITE "${work}/registration.c"
    "#define CUWELD_${setting.TYPE}\n#include <start.c>\n${code}static struct program programs[] = {\n${table}};\n"
    "BINARY(${name}, cuweld_manifest + ${at})\n${hooks}"
  )

  _cuweld_compile(c "${work}/registration.c" "${object}" "-I${registration_folder}")
endfunction()

function(_cuweld_describe_program program index)
  set(image "${${program}.image}")
  set(symbol 0)
  set(digest none)
  if(image)
    set(symbol cuweld_image_${index})
    _cuweld_embed(${symbol} .nv_fatbin "${store}/images/${image}.fatbin")
    file(SHA1 "${store}/images/${image}.fatbin" digest)
  endif()
  list(JOIN ${program}.codes "," codes)
  string(APPEND manifest "program image=${digest} lto=${${program}.lto} codes=${codes}\n")

  set(members "")
  set(count 0)
  foreach(key IN LISTS ${program}.modules)
    set(id "${${key}.id}")
    set(wrapper 0)
    set(origin 0)
    _cuweld_place(${key} place)
    if(place STREQUAL "own")
      string(APPEND hooks "HOOK(${id}, ${index}, ${count})\n")
    endif()
    if(place STREQUAL "own" AND NOT setting.TYPE STREQUAL "STATIC_LIBRARY")
      string(APPEND code "LINKED(${id})\n")
      set(wrapper &__fatbinwrap${id})
    elseif(place STREQUAL "lower")
      _cuweld_c_string("${${key}.soname}" origin)
    else()
      _cuweld_embed(cuweld_code_${key} .rodata "${store}/modules/${key}.fatbin")
      string(APPEND code "COPIED(${key})\n")
      set(wrapper &copy_${key})
    endif()

    _cuweld_sharing(${key} sharing names)
    set(variables 0)
    if(sharing STREQUAL "shared")
      list(JOIN names ", " names)
      _cuweld_c_string("${names}" variables)
    endif()
    set(use spare)
    if(${key}.reached)
      set(use reached)
    endif()
    string(TOUPPER "${place}, ${use}" kinds)
    string(
      APPEND members
      "  {0x${key}u, \"${id}\", ${origin}, ${wrapper}, ${variables}, ${kinds}},\n"
    )
    string(REPLACE "_${key}" "" id "${id}") # as it was before survey.cmake told two builds apart
    string(APPEND manifest "module ${key} ${id} ${place} ${use} ${sharing}")
    if(place STREQUAL "copy" AND NOT ${key}.soname)
      string(APPEND manifest " ${${key}.target}")
    elseif(NOT place STREQUAL "own")
      string(APPEND manifest " ${${key}.soname}")
    endif()
    string(APPEND manifest "\n")
    math(EXPR count "${count} + 1")
  endforeach()

  _cuweld_is_standalone(${program} standalone)
  string(TOUPPER "LTO_${${program}.lto}" lto)
  string(APPEND code "static struct member members_${index}[] = {\n${members}};\n")
  string(APPEND table "  {${symbol}, ${lto}, ${standalone}, ${count}, members_${index}},\n")
  return(PROPAGATE code manifest table hooks)
endfunction()
