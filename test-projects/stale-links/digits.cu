#include "tens.h"

int host_digits() { return 10000; }

__device__ int device_digits() { return 100 * HUNDREDS + 10 * tens + 1; }
