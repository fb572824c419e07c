#include "expect.h"

__device__ int dot(int a, int b);

__global__ void shoot(int *cell) { *cell = dot(6, 7); }

int picture() { return launch(shoot); }
