#include "../common/expect.h"

__global__ void never_launched(int *out) { *out = 0x7ea5e; }
__global__ void launched_here(int *out) { *out = 1; }
__global__ void launched_elsewhere(int *out) { *out = 2; }
__global__ void launched_from_cpp(int *out) { *out = 3; }
extern "C" __global__ void found_by_name(int *out) { *out = 4; }

int launch_here() { return launch(launched_here); }
