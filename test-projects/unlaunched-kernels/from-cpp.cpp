#include <cuda_runtime.h>

void launched_from_cpp(int *out);

int launch_from_cpp() {
  int *out, result = 0;
  void *arguments[] = {&out};
  cudaMalloc(&out, sizeof result);
  cudaLaunchKernel((const void *)launched_from_cpp, 1, 1, arguments, 0, nullptr);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}
