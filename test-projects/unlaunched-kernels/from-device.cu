#include "../common/expect.h"

__global__ void child(int *out) { *out = 5; }
__global__ void parent(int *out) { child<<<1, 1>>>(out); }

int launch_from_device() { return launch(parent); }
