#include "../common/expect.h"
#include "steps.h"

#ifdef BOUNDED
#define BOUNDS __launch_bounds__(512, 4)
#else
#define BOUNDS
#endif

static __device__ Step *step;
static __constant__ int seed;
__device__ int never_read = 7;

static __global__ void make(int *cell, int kind) {
  step = make_step(kind);
  *cell = kind;
}

static __global__ void BOUNDS take(int *cell) {
  *cell = seed;
  *cell = step->take(cell);
}

static int take_step(int kind, int value) {
  must(cudaMemcpyToSymbol(seed, &value, sizeof value));
  launch(make, kind);
  return launch(take);
}

int main() {
  int value = 0;
  must(cudaMemcpyFromSymbol(&value, never_read, sizeof value));
  expect("never read", value, 7);
  expect("hungry", take_step(1, 1), 64);
  expect("answer", take_step(0, 31), 42);
}
