# GPU tests for CTest. Each sees just the GPUs that it asked for, and is skipped if there are too few.
cmake_minimum_required(VERSION 3.25)
project(add_test LANGUAGES CXX CUDA)
find_package(cuweld REQUIRED)
enable_testing()

cuweld_add_executable(on_each_gpu on_each_gpu.cu)

cuweld_add_test(NAME whole COMMAND on_each_gpu 1)
cuweld_add_test(NAME first_half COMMAND on_each_gpu 1 PERCENT 50)
cuweld_add_test(NAME second_half COMMAND on_each_gpu 1 PERCENT 50)
cuweld_add_test(NAME pair COMMAND on_each_gpu 2 GPUS 2)
