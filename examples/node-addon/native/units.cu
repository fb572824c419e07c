#include "check.h"
#include "units.h"

__device__ double metres_per_unit = 1;

__device__ double to_units(double metres) { return metres / metres_per_unit; }

void set_unit(double metres) { check(cudaMemcpyToSymbol(metres_per_unit, &metres, sizeof metres)); }
