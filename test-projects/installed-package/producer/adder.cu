#include <tally.h>

#include "../../common/expect.h"

__global__ void add(int *cell, int amount) { *cell = add_to_tally(amount); }

int add_on_gpu(int amount) { return launch(add, amount); }
