#include "../common/expect.h"

__device__ float multiply_precise(float, float), multiply_fast(float, float);
__device__ float multiply_debugged(float, float);
__global__ void capped(int *cell, int seed);

// The square of 1e-20 is denormal, which fast maths flushes to zero.
__global__ void keeps_denormals(int *cell, float tiny) {
  *cell = 100 * (__float_as_int(multiply_precise(tiny, tiny)) != 0) +
          10 * (__float_as_int(multiply_fast(tiny, tiny)) != 0) +
          (__float_as_int(multiply_debugged(tiny, tiny)) != 0);
}

int main() {
  cudaFuncAttributes attributes;
  must(cudaFuncGetAttributes(&attributes, capped));
  expect("within the register cap", attributes.numRegs <= 32, true);
  expect("capped kernel", launch(capped, 1), 64);
  expect("denormals kept (precise, fast, debugged)", launch(keeps_denormals, 1e-20f), 101);
}
