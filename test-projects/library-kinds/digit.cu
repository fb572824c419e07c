__device__ int NAME() { return DIGIT; }
