__device__ int from_late_source() { return 400; }
