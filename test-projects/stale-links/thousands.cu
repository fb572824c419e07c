#include "../common/expect.h"

extern int (*extra)();

__global__ void store_thousands(int *cell) { *cell = 1000; }

static const auto registered = extra = [] { return launch(store_thousands); };
