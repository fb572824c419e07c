include("${CMAKE_CURRENT_LIST_DIR}/harness.cmake")

foreach(
  row
  IN
  ITEMS
    "sm_80 sm_86 sm_80"
    "sm_80 sm_90 -"
    "sm_90 compute_90 -"
    "compute_75,lto_80,lto_100 sm_90 lto_80"
    "lto_90,lto_90a sm_90 lto_90"
    "lto_90,lto_90a sm_90a lto_90a"
    "sm_120a sm_121a -"
    "sm_120f sm_121f sm_120f"
    "compute_100f sm_120f -"
)
  string(REPLACE " " ";" words "${row}")
  list(POP_FRONT words codes wanted best)
  string(REPLACE , ";" codes "${codes}")
  string(REPLACE - "" best "${best}")
  _cuweld_best_code("${codes}" ${wanted} got)
  expect("${row}" "${got}" "${best}")
endforeach()

function(expect_codes what members units expected)
  _cuweld_plan_codes("${members}" "${units}" codes is_even)
  expect("${what}" "${codes}" "${expected}")
endfunction()

unit(main codes=sm_120,compute_120,lto_120)
unit(family target=lib codes=sm_120f,lto_120f)
unit(hopper codes=sm_90a,lto_90a)
unit(vendor target=libv.a kernels=v codes=sm_75,sm_80,sm_86,sm_90,sm_100,sm_120)
unit(old target=lib kernels=o codes=sm_80,compute_80,lto_80)
unit(ipo codes=compute_90,lto_90)
expect_codes("a family is not narrowed" main "main;family" "compute_120f;sm_120f")
expect_codes("LTO code stands for machine code" ipo ipo "compute_90;sm_90")
expect_codes("with no wish, a library's own" old old "compute_80;sm_80")
_cuweld_set(plan.project_codes sm_90 compute_90)
expect_codes("a vendor's give way to the project's" vendor vendor sm_90)
unit(newer target=lib2)
unit(caller target=lib codes=sm_80,compute_80,lto_80 calls=newer)
expect_codes("a library's own gives way where its callee lacks it" caller "caller;newer" "sm_90;compute_90")
expect_codes("and stays where it calls none" "old;newer" "old;newer" "compute_90;sm_80;sm_90")
_cuweld_set(plan.demand sm_90 sm_100)
expect_codes("a library follows its binary" old old "sm_90;sm_100")
expect_codes("a file keeps its own" hopper hopper sm_90a)
_cuweld_codes_to_read("${vendor.codes}" "compute_90;sm_90;" read)
expect("only those of a vendor's are read" "${read}" sm_90)
_cuweld_set(setting.codes compute_90)
expect_codes("virtual architectures alone" ipo ipo compute_90)

unit(modern target=lib kernels=m)
unit(blackwell target=lib2 kernels=b codes=sm_100a)
_cuweld_set(plan.demand sm_80)
_cuweld_check_architectures(modern)
expect_problem("a library that cannot run" "app links device code for sm_80, but modern.cu \\(lib\\)")
_cuweld_set(plan.demand sm_80 sm_90)
_cuweld_check_architectures("modern;blackwell")
expect_problem("adopted, it need serve only one" "^$")
unit(modern target=lib kernels=m copies=one)
_cuweld_check_architectures(modern)
expect_problem("wrapped, it must serve all" "do not match")
