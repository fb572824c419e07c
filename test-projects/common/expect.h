// Shared by the test projects. A program exits 0 if every value is right, 77 if it needs a GPU and
// finds none, and 1 otherwise. Everything here is static, so that no library borrows it from another.
#pragma once
#include <cstdio>
#include <cstdlib>

static inline void expect(const char *what, int got, int expected) {
  if (got != expected) {
    std::fprintf(stderr, "%s: expected %d, got %d\n", what, expected, got);
    std::exit(1);
  }
  std::printf("%s: %d\n", what, got);
}

#ifdef __CUDACC__
static inline void must(cudaError_t status) {
  if (status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver ||
      status == cudaErrorStubLibrary) {
    std::puts("no GPU");
    std::exit(77);
  }
  if (status != cudaSuccess) {
    std::fprintf(stderr, "CUDA error %d: %s\n", int(status), cudaGetErrorString(status));
    std::exit(1);
  }
}

// Runs one thread of a kernel and returns what it stored through its first argument.
template <class... Arguments>
static int launch(void (*kernel)(int *, Arguments...), Arguments... arguments) {
  int *cell = nullptr;
  int result = 0;
  must(cudaMalloc(&cell, sizeof result));
  must(cudaMemset(cell, 0xff, sizeof result));
  kernel<<<1, 1>>>(cell, arguments...);
  must(cudaGetLastError());
  must(cudaMemcpy(&result, cell, sizeof result, cudaMemcpyDeviceToHost));
  must(cudaFree(cell));
  return result;
}
#endif
