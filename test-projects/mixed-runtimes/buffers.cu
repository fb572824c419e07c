#include "../common/expect.h"

__global__ void store_forty(int *cell) { *cell = 40; }

int forty() { return launch(store_forty); }

void *runtime_of_library() { return reinterpret_cast<void *>(&cudaGetLastError); }
