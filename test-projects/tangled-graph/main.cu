#include "../common/expect.h"

__device__ int from_generated(), from_late_source();

__global__ void add_digits(int *cell) { *cell = from_generated() + from_late_source(); }

int main() { expect("digits", launch(add_digits), DEBUG_BUILD ? 421 : 321); }
