__device__ int tally = 2;

__device__ int add_to_tally(int amount) { return tally += amount; }
