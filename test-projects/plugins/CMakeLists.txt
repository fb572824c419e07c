# Two plugins and their host use one library, which registers itself and holds device code.
cmake_minimum_required(VERSION 3.25)
project(plugins LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

option(LINKED_IN "Link the plugins into the host" OFF)

cuweld_add_library(core registry.cpp ../common/oblong.cu ../common/answer.cu)
if(USE_TALLY)
  target_sources(core PRIVATE ../common/tally.cu)
  target_compile_definitions(core PUBLIC USE_TALLY)
endif()

foreach(side IN ITEMS 3 5)
  cuweld_add_plugin(side${side} SOURCES plugin.cu HOSTS app LINK_INTO_HOSTS ${LINKED_IN} ${MORE})
  target_compile_definitions(side${side} PRIVATE SIDE=${side} KERNEL=store${side})
  target_link_libraries(side${side} PRIVATE core)
endforeach()

cuweld_add_executable(app main.cpp)
target_link_libraries(app PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,core> ${CMAKE_DL_LIBS})
