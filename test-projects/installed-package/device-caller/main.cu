#include <tally.h>

#include "../../common/expect.h"

__global__ void add_here(int *cell) { *cell = add_to_tally(25); }

int main() {
  expect("in the package", add_on_gpu(15), 17);
  expect("answer", launch(add_here), 42);
}
