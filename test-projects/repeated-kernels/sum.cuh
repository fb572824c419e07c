#pragma once
#include "../common/expect.h"

#include <cub/device/device_reduce.cuh>

// The sum of 10,000 values, as <fill> has written them.
static int sum_of(void (*fill)(int *)) {
  int *values, *sum, result;
  void *scratch = nullptr;
  size_t bytes;
  must(cudaMalloc(&values, 10000 * sizeof(int)));
  must(cudaMalloc(&sum, sizeof(int)));
  fill<<<100, 100>>>(values);
  must(cub::DeviceReduce::Sum(scratch, bytes, values, sum, 10000));
  must(cudaMalloc(&scratch, bytes));
  must(cub::DeviceReduce::Sum(scratch, bytes, values, sum, 10000));
  must(cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost));
  return result;
}
