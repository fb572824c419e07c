#include "api.cuh"

__global__ void upper_kernel(int *cell, int amount) { *cell = add_twice(amount); }

int add_in_upper(int amount) { return launch(upper_kernel, amount); }
