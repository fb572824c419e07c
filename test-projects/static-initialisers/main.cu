#include "../common/expect.h"

extern __device__ int deposits;
int library_saw();

__global__ void deposit_more(int *cell, int amount) { *cell = deposits += amount; }

static const int seen_by_program = launch(deposit_more, 10);

int main() {
  // An archive's initialisers may run before or after the program's own.
  const int first = library_saw() < seen_by_program ? 30 : 10;
  expect("seen by both initialisers", library_saw() + seen_by_program, first + 40);
  expect("answer", launch(deposit_more, 2), 42);
}
