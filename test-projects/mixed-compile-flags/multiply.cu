__device__ float NAME(float left, float right) { return left * right; }
