# Run by CTest. Describes the GPUs as resources, each named by its position in $CUWELD_TEST_GPUS.
if(COMMAND _cuweld_test_needs)
  return()
endif()
cmake_policy(VERSION 3.25...4.4)

# As the driver does, takes CUDA_VISIBLE_DEVICES up to the first entry that names no GPU.
function(_cuweld_visible_gpus result)
  execute_process(
    COMMAND nvidia-smi --query-gpu=index,uuid --format=csv,noheader
    OUTPUT_VARIABLE listing
    ERROR_QUIET
    TIMEOUT 30
  )
  string(REGEX MATCHALL "GPU-[0-9a-f-]+" gpus "${listing}")
  if(gpus AND DEFINED ENV{CUDA_VISIBLE_DEVICES})
    set(gpus "")
    string(REGEX MATCHALL "[^, ]+" entries "$ENV{CUDA_VISIBLE_DEVICES}")
    foreach(entry IN LISTS entries)
      if(entry MATCHES "^[0-9]+$" AND "\n${listing}" MATCHES "\n${entry},")
      elseif(entry MATCHES "^GPU-[0-9a-f-]+$" AND listing MATCHES " ${entry}")
      elseif(NOT entry MATCHES "^MIG-")
        break()
      endif()
      list(APPEND gpus "${entry}")
    endforeach()
    list(REMOVE_DUPLICATES gpus)
  endif()
  set(${result} "${gpus}" PARENT_SCOPE)
endfunction()

function(_cuweld_describe_gpus)
  _cuweld_visible_gpus(gpus)
  list(LENGTH gpus count)
  list(JOIN gpus "," joined)
  set(ENV{CUWELD_TEST_GPUS} "${joined}")
  set(ENV{CUWELD_TEST_GPU_COUNT} ${count})
  if(count EQUAL 0 OR CTEST_RESOURCE_SPEC_FILE)
    return()
  endif()
  math(EXPR last "${count} - 1")
  set(resources "")
  foreach(id RANGE ${last})
    list(APPEND resources "{\"id\": \"${id}\", \"slots\": 100}")
  endforeach()
  list(JOIN resources ", " resources)
  set(spec "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${count}-gpus.json")
  file(
    CONFIGURE
    OUTPUT "${spec}"
    CONTENT [[{"version": {"major": 1, "minor": 0}, "local": [{"gpus": [@resources@]}]}]]
  )
  set(CTEST_RESOURCE_SPEC_FILE "${spec}" PARENT_SCOPE)
endfunction()

# CTest fails a test whose resources can never be met. Such a test gets none, and its launcher skips.
function(_cuweld_test_needs name gpus percent)
  if(gpus GREATER "$ENV{CUWELD_TEST_GPU_COUNT}")
    set_tests_properties("${name}" PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: needs")
  else()
    set_tests_properties("${name}" PROPERTIES RESOURCE_GROUPS "${gpus},gpus:${percent}")
  endif()
endfunction()

_cuweld_describe_gpus()
