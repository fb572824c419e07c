# An installed archive is replaced by a new version, under a build tree that is up to date.
cmake_minimum_required(VERSION 3.25)
project(replaced_dependency LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(vendor STATIC vendor.cu)
install(TARGETS vendor DESTINATION lib)

add_library(installed STATIC IMPORTED)
set_property(
  TARGET installed
  PROPERTY IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/prefix/lib/libvendor.a
)
cuweld_add_executable(app ../common/main.cpp ../common/answer.cu)
target_link_libraries(app PRIVATE installed)
