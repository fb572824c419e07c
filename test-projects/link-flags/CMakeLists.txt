# Two shared libraries and a program share a device variable, under flags that hide or drop symbols.
cmake_minimum_required(VERSION 3.25)
project(link_flags LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

if(HOST_LTO)
  string(APPEND CMAKE_CXX_FLAGS " -flto")
  string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler=-flto")
endif()
add_link_options(${LINK_OPTIONS})
cuweld_add_library(lower SHARED lower.cu)
cuweld_add_library(upper SHARED upper.cu)
cuweld_add_executable(app main.cu report.cpp)
target_link_libraries(upper PUBLIC lower)
target_link_libraries(app PRIVATE upper)

if(STRICT)
  set_target_properties(lower upper app PROPERTIES CUDA_VISIBILITY_PRESET hidden)
  target_link_options(app PRIVATE LINKER:--as-needed,--gc-sections)
  foreach(library IN ITEMS lower upper)
    target_link_options(
      ${library}
      PRIVATE
        LINKER:--as-needed,--gc-sections,--no-undefined,-Bsymbolic,--exclude-libs,ALL
        LINKER:--version-script=${PROJECT_SOURCE_DIR}/exports.map
        -s
    )
  endforeach()
endif()
