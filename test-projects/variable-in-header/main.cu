#include "../common/expect.h"
#include "gain.cuh"

__device__ int amplify(int signal);

__global__ void run_filter(int *cell) { *cell = amplify(filter_gain + 1); }

int main() { expect("answer", launch(run_filter), 42); }
