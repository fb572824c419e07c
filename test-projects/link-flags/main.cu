#include "api.cuh"

void report(int answer);

__global__ void program_kernel(int *cell) { *cell = add_twice(total); }

int main() {
  expect("total in the lower library", add_in_lower(3), 4);
  expect("total in the upper library", add_in_upper(5), 14);
  report(launch(program_kernel));
}
