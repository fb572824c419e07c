#include "../common/expect.h"

__global__ void store_digit(int *cell) { *cell = 50000; }

extern "C" int from_module() { return launch(store_digit); }
