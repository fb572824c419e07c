#include "api.cuh"

__device__ int total = 1;

__device__ int add_twice(int amount) { return total += 2 * amount; }

__global__ void lower_kernel(int *cell, int amount) { *cell = total += amount; }

int add_in_lower(int amount) { return launch(lower_kernel, amount); }
