#include "../common/expect.h"

__device__ int device_digits();

__global__ void store_digits(int *cell) { *cell = device_digits(); }

int from_gpu() { return launch(store_digits); }
