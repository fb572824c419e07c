__device__ int from_other_suffix() { return 1; }
