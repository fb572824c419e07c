#include <cstdio>

__device__ int square(int x);
__global__ void show(int x) { printf("%d\n", square(x)); }

int main() {
  show<<<1, 1>>>(7);
  return cudaDeviceSynchronize() != cudaSuccess;
}
