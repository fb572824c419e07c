// Stands in for NVIDIA's headers, which need Microsoft's C++ library on Windows.
#pragma once
#include <stddef.h>

#ifdef __CUDA__
#define __CUDACC__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#endif

enum cudaError_t { cudaSuccess = 0, cudaErrorInsufficientDriver = 35, cudaErrorNoDevice = 100 };
struct cudaDeviceProp {
  int major, minor;
};
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

extern "C" {
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, void *stream = 0);
cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **arguments, size_t, void *);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
}

template <class T> cudaError_t cudaMemcpyFromSymbol(void *, const T &, size_t) {
  return cudaErrorNoDevice;
}
