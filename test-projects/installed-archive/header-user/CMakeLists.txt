# Includes the package's header, and so has one more copy of its variable.
cmake_minimum_required(VERSION 3.25)
project(header_user LANGUAGES CUDA)

find_package(oblong REQUIRED)
add_executable(app ../../worked-before/main.cu)
target_link_libraries(app PRIVATE oblong::blur)
