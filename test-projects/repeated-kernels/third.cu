#include "sum.cuh"

__global__ void fill_third(int *values) { values[blockIdx.x * 100 + threadIdx.x] = 3; }

int third() { return sum_of(fill_third); }
