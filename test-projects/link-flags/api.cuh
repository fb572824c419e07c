#pragma once
#include "../common/expect.h"

extern __device__ int total;
__device__ int add_twice(int amount);

extern "C" __attribute__((visibility("default"))) int add_in_lower(int amount);
extern "C" __attribute__((visibility("default"))) int add_in_upper(int amount);
