#include "../common/expect.h"

__constant__ int TABLE[10000] = {START};

static __global__ void add(int *cell, int index, int amount) { *cell = TABLE[index] + amount; }

int ADDER(int amount) { return launch(add, 0, amount); }
