// Usage: app [90a]
#include "../common/expect.h"

__device__ int has_hopper_features();
__device__ int library_architecture();

__global__ void compare_architectures(int *cell) {
#ifdef __CUDA_ARCH__
  *cell = library_architecture() - __CUDA_ARCH__;
#endif
}

__global__ void read_features(int *cell) { *cell = has_hopper_features(); }

int main(int argc, char **) {
  int major = 0;
  must(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  expect("Hopper features", launch(read_features), argc > 1 && major == 9);
  expect("architecture difference", launch(compare_architectures), 0);
}
