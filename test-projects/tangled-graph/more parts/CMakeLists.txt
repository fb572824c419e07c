case_library(hop INTERFACE)
case_library(parts::defined_later ALIAS hop)
target_link_libraries(
  hop
  INTERFACE $<BUILD_INTERFACE:generated> $<$<NOT:$<CONFIG:NoSuchConfig>>:late>
)

add_custom_command(
  OUTPUT generated.cu
  COMMAND ${CMAKE_COMMAND} -E copy "${CMAKE_CURRENT_SOURCE_DIR}/generated.txt" generated.cu
  DEPENDS generated.txt
  VERBATIM
)
case_library(generated SHARED generated.cu)
set_target_properties(generated PROPERTIES VERSION 1.2.3 SOVERSION 1)
target_link_libraries(generated PRIVATE disguised)

case_library(disguised STATIC "not cuda.cpp")
set_source_files_properties("not cuda.cpp" PROPERTIES LANGUAGE CUDA)
set_property(TARGET disguised PROPERTY OUTPUT_NAME "in disguise")

case_library(late STATIC)
