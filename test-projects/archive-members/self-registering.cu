#include "../common/expect.h"

extern int (*extra)();
__device__ int oblong(int side);

// This file has no external symbol at all.
static __global__ void store_twelve(int *cell) { *cell = oblong(3); }

static const auto registered = extra = [] { return launch(store_twelve); };
