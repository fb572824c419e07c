# Run by every build: cmake -DFOLDER=<a job's folder> -P refresh.cmake
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/update.cmake")
_cuweld_dll_update("${FOLDER}")
