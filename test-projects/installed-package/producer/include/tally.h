#pragma once

// Adds to the tally, which starts at 2, and returns it.
extern "C" int add_on_gpu(int amount);
#ifdef __CUDACC__
__device__ int add_to_tally(int amount);
#endif
