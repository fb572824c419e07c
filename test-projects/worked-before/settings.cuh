#pragma once
#include "../common/expect.h"

__constant__ int radius;

static __global__ void read_radius(int *cell) { *cell = radius; }

static void set_radius(int value) { must(cudaMemcpyToSymbol(radius, &value, sizeof value)); }
