# Calls a DLL of Windows itself without its import library. On x86 its functions are __stdcall.
cmake_minimum_required(VERSION 3.25)
project(windows_import_dll LANGUAGES C)
find_package(cuweld REQUIRED)

set(folder System32)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  set(folder SysWOW64)
endif()
set(DLL "$ENV{SystemRoot}/${folder}/shlwapi.dll" CACHE FILEPATH "The DLL to import")
cuweld_import_dll(shell_helpers DLL "${DLL}" HEADERS windows.h shlwapi.h)

add_executable(app main.c)
target_link_libraries(app PRIVATE shell_helpers)
