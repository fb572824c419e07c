#include "../common/expect.h"

__global__ void store_seven(int *cell) { *cell = 7; }

int whole() { return launch(store_seven); }
