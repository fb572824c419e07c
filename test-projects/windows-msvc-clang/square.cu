#include "kernels.h"

static __device__ int result;

extern "C" __global__ void square_kernel(int x) { result = x * x; }

Answer square(int x) {
  Answer answer = {0, 0, RUNTIME};
  square_kernel<<<1, 1>>>(x);
  answer.error = cudaMemcpyFromSymbol(&answer.value, result, sizeof(int));
  return answer;
}
