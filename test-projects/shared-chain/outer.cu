#include "../common/expect.h"

int prepare();
extern __device__ int level;

__global__ void scale_level(int *cell, int factor) { *cell = level * factor; }

int answer() { return launch(scale_level, prepare() + 1); }
