# An OpenCL program. On Windows it needs only the headers and the driver's OpenCL.dll.
cmake_minimum_required(VERSION 3.25)
project(opencl LANGUAGES C)
find_package(cuweld REQUIRED)

if(WIN32 OR CYGWIN)
  find_path(OpenCL_INCLUDE_DIR CL/cl.h HINTS ENV CUDA_PATH PATH_SUFFIXES include REQUIRED)
  find_file(OPENCL_DLL OpenCL.dll HINTS "$ENV{SystemRoot}/System32" REQUIRED)
  cuweld_import_dll(
    OpenCL::OpenCL
    DLL "${OPENCL_DLL}"
    HEADERS CL/cl.h
    INCLUDE_DIRECTORIES "${OpenCL_INCLUDE_DIR}"
  )
else()
  find_package(OpenCL REQUIRED)
endif()

cuweld_add_executable(squares main.c)
target_link_libraries(squares PRIVATE OpenCL::OpenCL)
