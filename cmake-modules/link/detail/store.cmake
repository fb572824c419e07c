# The store, <build>/CMakeFiles/cuweld:
#   modules/<key>.fatbin, .cmake   one module's device code, and what was read from it
#   images/<key>.fatbin, .cmake    the result of one device link
#   work/<binary>/                 scratch files of one binary's link, and the keys that it uses
# Links run side by side, so entries appear by rename and never change afterwards.

function(_cuweld_hash text out)
  string(SHA1 hash "${text}")
  string(SUBSTRING "${hash}" 0 16 hash)
  set(${out} ${hash} PARENT_SCOPE)
endfunction()

function(_cuweld_glob folder pattern out)
  string(REGEX REPLACE "([][*?])" "[\\1]" folder "${folder}")
  file(GLOB files "${folder}/${pattern}")
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

macro(_cuweld_enter_work_folder)
  _cuweld_hash("${output}" work)
  set(work "${store}/work/${work}")
  file(REMOVE_RECURSE "${work}")
  file(MAKE_DIRECTORY "${work}" "${store}/modules" "${store}/images")
endmacro()

# Stores the named cache variables as a file that restores them.
function(_cuweld_save file)
  set(content "")
  foreach(name IN LISTS ARGN)
    string(APPEND content "set(${name} [==[${${name}}]==] CACHE INTERNAL \"\")\n")
  endforeach()
  file(WRITE "${work}/entry" "${content}")
  file(RENAME "${work}/entry" "${file}")
endfunction()

# Restores an entry if it is there, and marks it as in use.
function(_cuweld_restore file found)
  set(${found} FALSE PARENT_SCOPE)
  if(EXISTS "${file}")
    file(TOUCH_NOCREATE "${file}")
    include("${file}")
    set(${found} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Removes the entries that no binary holds and that no link has used for an hour.
function(_cuweld_prune)
  _cuweld_glob("${store}" work/*/uses lists)
  foreach(list IN LISTS lists)
    if(EXISTS "${list}")
      file(STRINGS "${list}" keys)
      foreach(key IN LISTS keys)
        set(held.${key} TRUE)
      endforeach()
    endif()
  endforeach()
  string(TIMESTAMP now "%s")
  math(EXPR limit "${now} - 3600")
  _cuweld_glob("${store}" modules/*.cmake entries)
  _cuweld_glob("${store}" images/*.cmake images)
  foreach(entry IN LISTS entries images)
    cmake_path(GET entry STEM key)
    if(NOT held.${key})
      file(TIMESTAMP "${entry}" used "%s")
      if(used LESS limit)
        cmake_path(REMOVE_EXTENSION entry)
        file(REMOVE "${entry}.cmake" "${entry}.fatbin" "${entry}.lock")
      endif()
    endif()
  endforeach()
endfunction()
