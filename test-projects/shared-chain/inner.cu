#include "../common/expect.h"

int read_initial_level();

__device__ int level;

__global__ void set_level(int *cell, int value) { *cell = level = value + 1; }

int prepare() { return launch(set_level, read_initial_level()); }
