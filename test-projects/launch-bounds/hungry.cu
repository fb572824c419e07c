#include "../common/hungry.cuh"

__device__ int hungry(int *cell) { return use_many_registers(cell); }
