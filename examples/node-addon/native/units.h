#pragma once

void set_unit(double metres);

#ifdef __CUDACC__
__device__ double to_units(double metres);
#endif
