__global__ void add_thread_numbers(int *cell) { atomicAdd(cell, int(threadIdx.x)); }

__device__ void spawn(int *cell) { add_thread_numbers<<<1, 7>>>(cell); }
