#include "../common/hungry.cuh"
#include "steps.h"

static __device__ int taken = 10;

struct Add : Step {
  __device__ int take(int *cell) const override { return *cell + ++taken; }
};

struct Hungry : Step {
  __device__ int take(int *cell) const override { return use_many_registers(cell); }
};

__device__ Step *make_step(int kind) { return kind ? (Step *)new Hungry : new Add; }
