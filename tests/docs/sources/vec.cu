__device__ int dot(int a, int b) { return a * b; }
