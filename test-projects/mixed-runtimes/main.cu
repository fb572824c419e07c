#include "../common/expect.h"

int forty();
void *runtime_of_library();

__global__ void add_two(int *cell, int value) { *cell = value + 2; }

int main() {
  const bool same = runtime_of_library() == reinterpret_cast<void *>(&cudaGetLastError);
  expect("CUDA runtimes", same ? 1 : 2, 1);
  expect("answer", launch(add_two, forty()), 42);
}
