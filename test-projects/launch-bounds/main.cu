#include "../common/expect.h"

__device__ int hungry(int *cell);

__global__ void __launch_bounds__(512, 4) bounded(int *cell, int seed) {
  *cell = seed;
  *cell = hungry(cell);
}

int main() { expect("answer", launch(bounded, 1), 64); }
