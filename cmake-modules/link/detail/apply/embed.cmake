# C that puts device code into a binary's registration code, or into a member that archives share.
#
# Reads   image and unit records; setting.store, link.work
# Writes  no record

cmake_path(SET RUNTIME_FOLDER NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../../runtime")

function(_cuweld_c_string text out)
  string(REGEX REPLACE "([\\\"?])" "\\\\\\1" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# C for an array <symbol> that holds a file, or a part of it: <place> is "[<offset>;<size>;]<file>".
function(_cuweld_embed symbol section place out)
  list(POP_BACK place file)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" file "${file}")
  list(PREPEND place "\"${file}\"")
  list(JOIN place ", " range)
  _cuweld_c_string("${range}" range)
  set(${out} "EMBED(${symbol}, \"${section}\", ${range})\n" PARENT_SCOPE)
endfunction()

# The same, unless the archive <home> stores that under the name <content>.
function(
  _cuweld_embed_or_refer
  symbol
  section
  place
  home
  content
  out
)
  set(code "STORED(${symbol}, ${home}, ${content})\n")
  if(home STREQUAL "")
    _cuweld_embed(${symbol} ${section} "${place}" code)
  endif()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# C for cuweld_image_<name>, and for the array of its pieces' PTX. <pieces_out> names that, or is 0.
function(_cuweld_spell_fatbin image name code_out pieces_out)
  set(entries "${setting.store}/entries")
  set(key ${${image}.fatbin})
  set(home "${${image}.home}")
  _cuweld_embed_or_refer(cuweld_image_${name} .nv_fatbin "${entries}/${key}.fatbin" "${home}" ${key} code)
  set(names "")
  foreach(part IN LISTS ${image}.parts)
    set(symbol cuweld_piece_${name}_${part})
    _cuweld_embed_or_refer(${symbol} .cuweld.code "${entries}/${part}.fatbin" "${home}" ${part} embedded)
    string(APPEND code "${embedded}")
    string(APPEND names "${symbol}, ")
  endforeach()
  set(${pieces_out} 0 PARENT_SCOPE)
  if(NOT names STREQUAL "")
    string(APPEND code "static const void *const pieces_${name}[] = {${names}0};\n")
    set(${pieces_out} pieces_${name} PARENT_SCOPE)
  endif()
  set(${code_out} "${code}" PARENT_SCOPE)
endfunction()

# Compiles <object> with what the archive <home> stores of <images> (plan/package.cmake).
function(_cuweld_compile_stored object home images)
  _cuweld_c_string("${RUNTIME_FOLDER}/tables.h" header)
  set(code "#include ${header}\n")
  foreach(image IN LISTS images)
    _cuweld_archive_copies(${image} copies)
    _cuweld_collect("${copies}" key keys)
    foreach(unit key IN ZIP_LISTS copies keys)
      set(place_of.${key} "${${unit}.code}")
    endforeach()
    set(section .nv_fatbin)
    foreach(content IN LISTS ${image}.fatbin ${image}.parts keys)
      if(NOT DEFINED place_of.${content})
        set(place_of.${content} "${setting.store}/entries/${content}.fatbin")
      endif()
      if(NOT is_stored.${content})
        set(is_stored.${content} TRUE)
        _cuweld_embed(code_${content} ${section} "${place_of.${content}}" embedded)
        string(APPEND code "${embedded}STORE(code_${content}, ${home}, ${content})\n")
      endif()
      set(section .cuweld.code)
    endforeach()
  endforeach()
  _cuweld_write("${link.work}/stored.c" "${code}")
  _cuweld_compile_generated("${link.work}" stored.c "${object}")
endfunction()
