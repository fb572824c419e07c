#include "../common/expect.h"

__device__ int deposits;

__global__ void deposit(int *cell, int amount) { *cell = deposits += amount; }

static const int seen_by_library = launch(deposit, 30);

int library_saw() { return seen_by_library; }
