#include "expect.h"

__device__ int oblong(int side);

__global__ void store_oblong(int *cell, int side) { *cell = oblong(side); }

int answer() { return launch(store_oblong, 6); }
