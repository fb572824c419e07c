# Every kind of library holds one digit of the result.
cmake_minimum_required(VERSION 3.25)
project(library_kinds LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)

cuweld_add_library(by_default digit.cu)
cuweld_add_library(archive STATIC digit.cu)
cuweld_add_library(shared SHARED digit.cu)
cuweld_add_library(objects OBJECT digit.cu)
target_compile_definitions(by_default PRIVATE NAME=from_default DIGIT=1)
target_compile_definitions(archive PRIVATE NAME=from_archive DIGIT=20)
target_compile_definitions(shared PRIVATE NAME=from_shared DIGIT=300)
target_compile_definitions(objects PRIVATE NAME=from_objects DIGIT=4000)

cuweld_add_library(bundle INTERFACE)
cuweld_add_library(kinds::bundle ALIAS bundle)
cuweld_add_library(kinds::shared ALIAS shared)
target_link_libraries(bundle INTERFACE by_default archive kinds::shared)

cuweld_add_library(module MODULE module.cu)
cuweld_add_executable(app main.cu)
cuweld_add_executable(kinds::app ALIAS app)
target_link_libraries(app PRIVATE kinds::bundle objects ${CMAKE_DL_LIBS})
