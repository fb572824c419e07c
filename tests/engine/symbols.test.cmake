include("${CMAKE_CURRENT_LIST_DIR}/harness.cmake")

set(variable "<processor specific>: 13")
set(
  no_pointers
  "
  0x00000000 00000000 ffffffff 0e000000 0f000000 ................
  0x00000010 31000000 32000000 00000000 feffffff 1...2...........
  0x00000020 00000000 fdffffff 00000000 fcffffff ................
"
)
_cuweld_parse_symbols(gnu "
     3: 0000000000000000   256 FUNC    LOCAL  DEFAULT [<other>: 10]    27 __nv_static_4__a_b__Z2skPi
     5: 0000000000000000  1408 FUNC    WEAK   DEFAULT [<other>: 10]    28 _Z2tkIiEvPT_
     6: 0000000000000000 0x186a0 FUNC  GLOBAL DEFAULT   31 _Z3addi
     7: 0000000000000000     0 FUNC    GLOBAL DEFAULT  UND _Z3fari
     8: 0000000000000000     0 FUNC    GLOBAL DEFAULT  UND vprintf
    12: 0000000000000004     4 ${variable} WEAK   DEFAULT [<other>: 20]    33 _ZZ4cellvE1c
    13: 0000000000000004     4 ${variable} GLOBAL DEFAULT [<other>: 20]    33 n
    14: 0000000000000004     4 ${variable} GLOBAL DEFAULT [<other>: 80]    22 _ZN2ns3offE
    15: 0000000000000008     4 ${variable} LOCAL  DEFAULT [<other>: 20]    36 __nv_static_4__a_b_no
    16: 0000000000000018     7 ${variable} LOCAL  DEFAULT [<other>: 20]    33 $str
    17: 0000000000000018     1 ${variable} WEAK   DEFAULT [<other>: 20]    33 _ZN4cuda3std6ignoreE
    18: 0000000000000000     0 ${variable} GLOBAL DEFAULT [<other>: 40]   UND dyn
    19: 0000000000000000     4 ${variable} GLOBAL DEFAULT [<other>: 40]   UND tile
    20: 0000000000000001     4 ${variable} LOCAL  DEFAULT [<other>: 40]    18 _ZZ1kvE3pad
${no_pointers}"
)
expect("kernels" "${gnu.kernels}" "__nv_static_4__a_b__Z2skPi;_Z2tkIiEvPT_")
expect("their sizes" "${gnu.bulk}|${gnu.weights}" "1664|1408 _Z2tkIiEvPT_")
expect("strong symbols" "${gnu.defines}" "_Z3addi;n;_ZN2ns3offE")
expect("needs, less the driver's" "${gnu.needs}" "_Z3fari;tile")
expect("variables, also those that CMake reads as false" "${gnu.names}" "cell::c;n;ns::off;no")
expect("weak variables" "${gnu.weak_data}" _ZZ4cellvE1c)
expect("extern __shared__ arrays" "${gnu.dynamic}" dyn)
expect("traits" "${gnu.traits}" "statics;weak_statics;constants")

_cuweld_parse_symbols(llvm "
     9: 0000000000000160     8 ${variable} LOCAL INTERNAL [<other: 0x81>]  26 _param
    10: 0000000000000000     4 ${variable} GLOBAL DEFAULT [<other: 0x24>]  26 everywhere
    21: 0000000000000000  1536 FUNC    GLOBAL DEFAULT [<other: 0x10>]  27 _ZN3cub6ReduceIiEEvv
0x00000000 00000000 ffffffff 00000000 feffffff ................
0x00000010 00000000 fdffffff 10000000 01000000 ................
0x00000020 00000000 fcffffff                   ........
"
)
expect("LLVM's readelf" "${llvm.kernels}|${llvm.data}" "_ZN3cub6ReduceIiEEvv|everywhere")
expect("a call through a pointer, a managed variable, CUB" "${llvm.traits}" "pointers;managed;cub")

_cuweld_parse_symbols(two "${no_pointers}${no_pointers}")
expect("two architectures without pointers" "${two.traits}" "")

set(first "cuweld 1\ntarget no\nprogram image=ab lto=full codes=sm_90\n")
string(
  APPEND first
  "module 1f _a own reached shared\nmodule 2f _b lower spare stateless lib x.so\n"
)
_cuweld_parse_manifest("${first}module 3f _c copy reached stateless v.so\nconstructors 00\n" file old)
expect(
  "format 1"
  "${old.maker} ${old.target} ${old.rows}"
  "binary no image digest=ab lto=full codes=sm_90;unit 1f _a own reached shared one;unit 2f _b lower spare stateless one lib x.so;helper 3f _c copy v.so"
)
_cuweld_parse_manifest("${first}constructors\n" file old)
expect("format 1, of an archive" "${old.maker}" archive)
_cuweld_parse_manifest("cuweld 2\ntarget t\nmaker archive\nuses 1f\nhelper 1f _a own\nconstructors\n" file new)
expect("format 2" "${new.maker} ${new.rows}" "archive helper 1f _a own")

_cuweld_constants_among(
  "   7 .rodata PROGBITS 0;  12 .data.rel.ro.local PROGBITS 0; 3: 00 4 OBJECT LOCAL DEFAULT 7 _ZL5table; 4: 00 4 OBJECT WEAK DEFAULT 12 _ZN2ns2noE; 5: 00 4 OBJECT GLOBAL DEFAULT 7 both; 6: 00 4 OBJECT LOCAL DEFAULT 4 _ZN1a4bothE; 7: 00 4 OBJECT WEAK DEFAULT 12 _ZTV5Shape"
  constants
)
expect("names that are read-only wherever the host has them" "${constants}" "table;no")
