# Under these policies a subdirectory installs after the top directory has finished.
cmake_minimum_required(VERSION 3.10)
project(old_project LANGUAGES CUDA)
add_subdirectory(library)
