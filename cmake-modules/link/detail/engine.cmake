# Loads the link engine into a script. SETTINGS names a file written by target/detail/settings.cmake.
#
# Facts about modules and programs live in cache variables, which a script keeps only in memory:
#   <key>.<field>      a module, by the hash of its device code (read-modules, read-facts, select)
#   <program>.<field>  a device program (plan-programs, plan-lto, link-device)
cmake_minimum_required(VERSION 3.25)
include("${SETTINGS}")
cmake_path(GET SETTINGS PARENT_PATH store)

foreach(
  part
  IN
  ITEMS
    process
    store
    toolkit
    command-line
    inputs
    read-elf
    read-modules
    read-libraries
    read-fatbin
    unpack
    read-facts
    variables
    survey
    prelinked
    select
    plan-architectures
    duplicates
    plan-programs
    plan-lto
    plan-runtime
    check-copies
    leave-out
    jobs
    make-image
    link-device
    device-errors
    registration
    link-host
    verify
    constructors
    write-plan
)
  include("${CMAKE_CURRENT_LIST_DIR}/${part}.cmake")
endforeach()
