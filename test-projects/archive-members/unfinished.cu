__device__ int defined_nowhere();
int also_defined_nowhere();

__global__ void unfinished_kernel(int *cell) { *cell = defined_nowhere(); }

int unfinished() { return also_defined_nowhere(); }
