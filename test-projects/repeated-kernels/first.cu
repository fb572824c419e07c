#include "sum.cuh"

__global__ void fill_first(int *values) { values[blockIdx.x * 100 + threadIdx.x] = 1; }

int first() { return sum_of(fill_first); }
