#pragma once
#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  bool no_gpu = status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver;
  std::string what = no_gpu ? "This addon needs an NVIDIA GPU and its driver: " : "CUDA failed: ";
  throw std::runtime_error(what + cudaGetErrorString(status));
}
