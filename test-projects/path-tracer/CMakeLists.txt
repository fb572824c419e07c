# A path tracer whose vector, camera, material and scene classes are separate libraries.
cmake_minimum_required(VERSION 3.25)
project(path_tracer LANGUAGES CXX CUDA)

set(TRACER_BUILD cuweld CACHE STRING "cuweld, or a build to compare with: plain-rdc or one-file")
set(TRACER_CUWELD_URL "" CACHE STRING "Git URL of Cuweld; if empty, find_package looks for it")
set(TRACER_CUWELD_TAG main CACHE STRING "Git tag or branch of Cuweld")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)

if(NOT TRACER_BUILD STREQUAL "cuweld")
  include(baselines.cmake)
  return()
endif()

if(TRACER_CUWELD_URL)
  include(FetchContent)
  FetchContent_Declare(cuweld GIT_REPOSITORY "${TRACER_CUWELD_URL}" GIT_TAG "${TRACER_CUWELD_TAG}")
  FetchContent_MakeAvailable(cuweld)
else()
  find_package(cuweld REQUIRED)
endif()

# Static by default; shared with -DBUILD_SHARED_LIBS=ON.
cuweld_add_library(vector src/vector.cu src/random.cu)
cuweld_add_library(camera src/camera.cu)
cuweld_add_library(material src/material.cu)
cuweld_add_library(scene src/scene.cu)
cuweld_add_executable(render src/main.cpp src/render.cu)

target_link_libraries(camera PUBLIC vector)
target_link_libraries(material PUBLIC vector)
target_link_libraries(scene PUBLIC material)
target_link_libraries(render PRIVATE camera scene)
