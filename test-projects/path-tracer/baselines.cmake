# The same program without Cuweld, to compare images and kernel times with.
if(TRACER_BUILD STREQUAL "one-file")
  add_executable(render src/main.cpp src/one-file.cu)
elseif(TRACER_BUILD STREQUAL "plain-rdc")
  set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
  add_library(
    parts
    STATIC
    src/vector.cu
    src/random.cu
    src/camera.cu
    src/material.cu
    src/scene.cu
  )
  add_executable(render src/main.cpp src/render.cu)
  target_link_libraries(render PRIVATE parts)
else()
  message(FATAL_ERROR "TRACER_BUILD: expected cuweld, plain-rdc or one-file, got ${TRACER_BUILD}")
endif()
