#pragma once
#include "vector.cuh"

// Each sample has a stream of its own, so a rounding difference in one path spoils no other.
class Random {
public:
  __device__ explicit Random(unsigned seed);
  __device__ float fraction();
  __device__ Vector direction();

private:
  unsigned state;
};
