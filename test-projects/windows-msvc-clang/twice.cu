#include "kernels.h"

static __device__ int result;

extern "C" __global__ void twice_kernel(int x) { result = 2 * x; }

Answer twice(int x) {
  Answer answer = {0, 0, RUNTIME};
  twice_kernel<<<1, 1>>>(x);
  answer.error = cudaMemcpyFromSymbol(&answer.value, result, sizeof(int));
  return answer;
}
