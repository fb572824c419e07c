#include "kernels.h"

static __device__ int result;

extern "C" __global__ void negate_kernel(int x) { result = -x; }

Answer negate(int x) {
  Answer answer = {0, 0, RUNTIME};
  negate_kernel<<<1, 1>>>(x);
  answer.error = cudaMemcpyFromSymbol(&answer.value, result, sizeof(int));
  return answer;
}
