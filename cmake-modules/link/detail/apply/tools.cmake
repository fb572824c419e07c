# The jobs that make device code (support/jobs.cmake). Each makes one entry, with <key>.messages for
# what its tool printed. A unit comes as "<key>|<offset>|<size>|<file>".
#
# Reads   toolkit.*, link.work; setting.c_command, which compiles generated code
# Writes  the entries

# The units' fat binaries as files, which the jobs of one link share.
function(_cuweld_extract_units units scratch out)
  set(files "")
  file(MAKE_DIRECTORY "${link.work}/units")
  foreach(unit IN LISTS units)
    string(REGEX MATCH "^([^|]+)\\|([^|]+)\\|([^|]+)\\|(.*)" unit "${unit}")
    set(name "units/${CMAKE_MATCH_1}.fatbin")
    if(NOT EXISTS "${link.work}/${name}")
      _cuweld_copy_bytes("${CMAKE_MATCH_4}" ${CMAKE_MATCH_2} ${CMAKE_MATCH_3} "${scratch}/unit")
      file(RENAME "${scratch}/unit" "${link.work}/${name}")
    endif()
    string(APPEND files ";../${name}")
  endforeach()
  list(POP_FRONT files)
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

function(_cuweld_place_of unit out)
  string(REGEX REPLACE "^[^|]+\\|([^|]+)\\|([^|]+)\\|(.*)" "\\1;\\2;\\3" place "${unit}")
  set(${out} "${place}" PARENT_SCOPE)
endfunction()

# nvlink's arguments for <inputs>, of which only <kernels> are wanted, or all for "". Told which
# kernels to keep, nvlink would also fold each variable that they never write into a constant.
function(_cuweld_nvlink_arguments inputs kernels scratch out)
  if(NOT kernels STREQUAL "" AND NOT toolkit.nvlink_options MATCHES "kernels-used")
    list(TRANSFORM kernels PREPEND --kernels-used=)
    list(APPEND inputs ${kernels} --variables-used=*)
  endif()
  list(JOIN inputs "\n" text)
  _cuweld_write("${scratch}/inputs" "${text}\n")
  set(${out} ${toolkit.nvlink_options} --options-file inputs PARENT_SCOPE)
endfunction()

# Keeps the file that a tool made, if it did not fail. A cut file is an error of the disk.
function(_cuweld_keep_output key file failure messages)
  if(NOT failure STREQUAL "")
    return()
  endif()
  file(SIZE "${file}" size)
  file(READ "${file}" header LIMIT 64 HEX)
  set(end 1)
  if(size LESS 64 AND NOT file MATCHES "ptx$")
    set(end 64)
  elseif(file MATCHES "fatbin$")
    _cuweld_number("${header}" 8 8 end)
  elseif(file MATCHES "cubin$")
    _cuweld_number("${header}" 40 8 table)
    _cuweld_number("${header}" 60 2 count)
    math(EXPR end "${table} + 64 * ${count}")
  endif()
  if(size LESS end)
    _cuweld_stop_for_space("${file}")
  endif()
  set(${key}.messages "${messages}" CACHE INTERNAL "")
  _cuweld_keep(${key} ${key}.messages "${file}")
endfunction()

# LTO, as far as PTX. A piece that is not whole marks what it shares with the others as weak, so that
# their link keeps one of each.
function(
  _cuweld_optimise
  key
  scratch
  failure_out
  units
  kernels
  virtual
  is_whole
  alignments
  threads
)
  _cuweld_extract_units("${units}" "${scratch}" inputs)
  _cuweld_nvlink_arguments("${inputs}" "${kernels}" "${scratch}" arguments)
  list(REMOVE_ITEM arguments -g)
  list(APPEND arguments ${threads})
  _cuweld_emit_ptx("${arguments}" ${virtual} "${scratch}" piece.ptx failure messages)
  set(edits "")
  if(NOT is_whole)
    list(APPEND edits "s/^([.]visible )?[.]entry /.weak .entry /")
    list(APPEND edits "s/^[.]visible [.](global|const) /.weak .${BACKSLASH}1 /")
    list(APPEND edits "s/^[.](global|const) [^=]* __nv_static_/.weak &/")
  endif()
  foreach(array IN LISTS alignments)
    string(REGEX MATCH "([^ ]+) (.*)" array "${array}")
    list(
      APPEND edits
      "/^[.]extern [.]shared .* ${CMAKE_MATCH_1}[[]]/s/align [0-9]+/align ${CMAKE_MATCH_2}/"
    )
  endforeach()
  if(failure STREQUAL "" AND NOT edits STREQUAL "")
    _cuweld_edit_ptx("${scratch}/piece.ptx" "${edits}")
  endif()
  _cuweld_keep_output(${key} "${scratch}/piece.ptx" "${failure}" "${messages}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# The same for a unit that is a whole piece and has PTX. If its kernels call no function, LTO would find
# nothing to do: that PTX gives the machine code of a build without RDC.
function(
  _cuweld_optimise_alone
  key
  scratch
  failure_out
  unit
  kernels
  virtual
  is_whole
  alignments
  threads
)
  _cuweld_place_of("${unit}" place)
  _cuweld_unpack("${place}" compute_${virtual} "${scratch}/own.ptx")
  _cuweld_part_ptx("${scratch}/own.ptx" rest)
  set(failure "")
  if(
    rest MATCHES "\na kernel names a function\n"
    OR "${toolkit.nvlink_options}" MATCHES "-used|nvvm"
  )
    _cuweld_optimise(${key} "${scratch}" failure "${unit}" "" ${virtual} TRUE "${alignments}" "${threads}")
  else()
    _cuweld_keep_output(${key} "${scratch}/own.ptx" "" "")
  endif()
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# A unit's own PTX <code>, for a later <virtual> architecture.
function(
  _cuweld_raise
  key
  scratch
  failure_out
  unit
  code
  virtual
)
  _cuweld_place_of("${unit}" place)
  _cuweld_unpack("${place}" ${code} "${scratch}/piece.ptx")
  _cuweld_edit_ptx("${scratch}/piece.ptx" "s/^[.]target sm_[0-9a-z]*/.target sm_${virtual}/")
  _cuweld_keep_output(${key} "${scratch}/piece.ptx" "" "")
endfunction()

# A piece's <ptx> for a late image, which gets to the variables <names> through a table.
function(
  _cuweld_redirect
  key
  scratch
  failure_out
  ptx
  names
  is_whole
  has_constants
)
  list(JOIN names "\n" names)
  _cuweld_write("${scratch}/names" "${names}\n")
  set(linkage .weak)
  if(is_whole)
    set(linkage .visible)
  endif()
  set(
    command
    "awk -v linkage=${linkage} -v has_constants=${has_constants} -f \"$0\" names \"$1\" >piece.ptx"
  )
  _cuweld_try("${scratch}" "sh;-c;${command};${CMAKE_CURRENT_FUNCTION_LIST_DIR}/late.awk;${ptx}" status failure)
  if(NOT status EQUAL 0)
    string(APPEND failure "awk failed (${status}).\n")
  endif()
  _cuweld_keep_output(${key} "${scratch}/piece.ptx" "${failure}" "")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

function(
  _cuweld_assemble
  key
  scratch
  failure_out
  ptx
  number
  options
)
  file(CREATE_LINK "${ptx}" "${scratch}/piece.ptx" SYMBOLIC)
  list(APPEND options -arch=sm_${number} piece.ptx -o piece.cubin)
  _cuweld_run_tool(ptxas "${options}" "${scratch}" failure messages)
  _cuweld_keep_output(${key} "${scratch}/piece.cubin" "${failure}" "${messages}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# The same for a piece that is a whole image. In whole-program code a function pointer is an index into a
# table, which costs each virtual call one more load than plain RDC. So code with such calls is made
# relocatable and linked, unless that fails, as it does where a callee exceeds a kernel's launch bounds.
function(
  _cuweld_assemble_whole
  key
  scratch
  failure_out
  ptx
  number
  options
)
  _cuweld_sift("grep;-am1;[.]callprototype;${ptx}" . indirect_call)
  if(NOT indirect_call STREQUAL "")
    file(CREATE_LINK "${ptx}" "${scratch}/piece.ptx" SYMBOLIC)
    set(
      arguments
      ${options}
      --compile-only
      -arch=sm_${number}
      piece.ptx
      -o
      open.cubin
    )
    _cuweld_run_tool(ptxas "${arguments}" "${scratch}" failure messages)
    if(failure STREQUAL "")
      set(
        arguments
        ${toolkit.nvlink_options}
        -arch=sm_${number}
        open.cubin
        -o
        piece.cubin
      )
      _cuweld_run_tool(nvlink "${arguments}" "${scratch}" failure more)
    endif()
    if(failure STREQUAL "")
      _cuweld_keep_output(${key} "${scratch}/piece.cubin" "" "${messages}${more}")
      return()
    endif()
  endif()
  _cuweld_assemble(${key} "${scratch}" failure "${ptx}" ${number} "${options}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# Links pieces' machine code, named by their entries, with <units> as they were compiled.
function(
  _cuweld_join
  key
  scratch
  failure_out
  pieces
  units
  kernels
  number
)
  _cuweld_extract_units("${units}" "${scratch}" inputs)
  list(TRANSFORM pieces REPLACE "^.+$" "../../../entries/\\0.cubin")
  _cuweld_nvlink_arguments("${pieces};${inputs}" "${kernels}" "${scratch}" arguments)
  _cuweld_run_tool(nvlink "${arguments};-arch=sm_${number};-o;image.cubin" "${scratch}" failure messages)
  _cuweld_keep_output(${key} "${scratch}/image.cubin" "${failure}" "${messages}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# One link of units with machine code and units with only LTO code. Each of <forms> says how to take
# its unit: as it is, as one of its codes, or as lto. Given bare fat binaries of LTO code, nvlink
# drops every kernel and reports success, so those go back into a host object.
function(
  _cuweld_join_mixed
  key
  scratch
  failure_out
  units
  forms
  ids
  number
)
  _cuweld_extract_units("${units}" "${scratch}" files)
  set(inputs "")
  foreach(unit file form id IN ZIP_LISTS units files forms ids)
    cmake_path(GET file STEM name)
    if(form STREQUAL "lto")
      _cuweld_write(
        "${scratch}/${name}.s"
        ".section .nvFatBinSegment, \"aw\"\n.quad 0\n.section __nv_relfatbin, \"a\"\n.balign 8\n.incbin \"${file}\"\n.section __nv_module_id, \"a\"\n.asciz \"${id}\"\n"
      )
      _cuweld_compile_generated("${scratch}" ${name}.s ${name}.o)
      set(file ${name}.o)
    elseif(form MATCHES "_")
      string(REGEX REPLACE "^sm_.*" cubin kind "${form}")
      string(REGEX REPLACE "^compute_.*" ptx kind "${kind}")
      _cuweld_place_of("${unit}" place)
      set(file ${name}.${kind})
      _cuweld_unpack("${place}" ${form} "${scratch}/${file}")
    endif()
    list(APPEND inputs "${file}")
  endforeach()
  _cuweld_nvlink_arguments("${inputs}" "" "${scratch}" arguments)
  list(REMOVE_ITEM arguments -g)
  list(
    APPEND arguments
    -arch=sm_${number}
    -dlto
    "-nvvmpath=${toolkit.nvvm}"
    -o
    image.cubin
  )
  _cuweld_run_tool(nvlink "${arguments}" "${scratch}" failure messages)
  _cuweld_keep_output(${key} "${scratch}/image.cubin" "${failure}" "${messages}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

# A fat binary of <parts>, each "<kind> <number> <entry>"; the driver compiles its PTX with <options>.
# Every one of <kernels> must be in the machine code, the entries <cubins>, or it would not launch.
function(
  _cuweld_pack
  key
  scratch
  failure_out
  parts
  options
  kernels
  cubins
)
  if(NOT kernels STREQUAL "" AND NOT toolkit.nvlink_options MATCHES "kernels-used")
    list(TRANSFORM cubins REPLACE "^.+$" "${setting.store}/entries/\\0.cubin")
    _cuweld_sift("${setting.readelf};--syms;--wide;${cubins}" " FUNC .* [0-9]+ [^ ]+$" found)
    list(TRANSFORM found REPLACE "^.* " "")
    list(REMOVE_ITEM kernels ${found} "")
    if(NOT kernels STREQUAL "")
      list(GET kernels 0 kernel)
      set(${failure_out} "the kernel '${kernel}' was dropped\n" PARENT_SCOPE)
      return()
    endif()
  endif()
  set(arguments ${toolkit.fatbinary_options} ${options} --create=image.fatbin)
  foreach(part IN LISTS parts)
    string(REPLACE " " ";" part "${part}")
    list(POP_FRONT part kind number entry)
    string(REPLACE elf cubin extension ${kind})
    set(name ${number}.${extension})
    file(CREATE_LINK "${setting.store}/entries/${entry}.${extension}" "${scratch}/${name}" SYMBOLIC)
    list(APPEND arguments --image3=kind=${kind},sm=${number},file=${name})
  endforeach()
  _cuweld_run_tool(fatbinary "${arguments}" "${scratch}" failure messages)
  _cuweld_keep_output(${key} "${scratch}/image.fatbin" "${failure}" "${messages}")
  set(${failure_out} "${failure}" PARENT_SCOPE)
endfunction()

function(_cuweld_compile_generated folder source object)
  set(language c)
  if(source MATCHES "\\.s$")
    set(language assembler)
  endif()
  _cuweld_try("${folder}" "${setting.c_command};-fPIC;-w;-x;${language};-c;${source};-o;${object}" status text)
  if(NOT status EQUAL 0)
    _cuweld_stop("its generated file ${source} does not compile (${status}):\n${text}")
  endif()
endfunction()
