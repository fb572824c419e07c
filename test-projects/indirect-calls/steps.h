#pragma once

struct Step {
  __device__ virtual int take(int *cell) const = 0;
};

// Kind 0 adds to the cell, and kind 1 wants many registers.
__device__ Step *make_step(int kind);
