#include "sum.cuh"

__global__ void fill_second(int *values) { values[blockIdx.x * 100 + threadIdx.x] = 2; }

int second() { return sum_of(fill_second); }
