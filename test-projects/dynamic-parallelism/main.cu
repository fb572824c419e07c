#include "../common/expect.h"

__global__ void add_thread_numbers(int *cell);
__device__ void spawn(int *cell);

__global__ void parent(int *cell) {
  *cell = 0;
  add_thread_numbers<<<1, 7>>>(cell);
  spawn(cell);
}

int main() { expect("answer", launch(parent), 42); }
