# The imported target is visible in this directory only.
find_library(archive tally REQUIRED)
add_library(vendor::tally STATIC IMPORTED)
set_property(TARGET vendor::tally PROPERTY IMPORTED_LOCATION "${archive}")
add_library(vendored INTERFACE)
target_link_libraries(vendored INTERFACE vendor::tally)

add_library(left STATIC ../../../common/adder.cu)
set_property(TARGET left PROPERTY CUDA_SEPARABLE_COMPILATION ON)
target_compile_definitions(left PRIVATE ADDER=add_left)
target_link_libraries(left PRIVATE vendored)
