// Built once for each library that adds to the tally, with ADDER defined as a name of its own.
#include "expect.h"

__device__ int add_to_tally(int amount);

static __global__ void add(int *cell, int amount) { *cell = add_to_tally(amount); }

int ADDER(int amount) { return launch(add, amount); }
