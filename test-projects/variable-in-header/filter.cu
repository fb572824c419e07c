#include "gain.cuh"

__device__ int amplify(int signal) { return signal * filter_gain; }
