#include "../common/hungry.cuh"

__global__ void capped(int *cell, int seed) {
  *cell = seed;
  *cell = use_many_registers(cell);
}
