#include "../common/expect.h"

__managed__ int nine = 4;

__global__ void store_nine(int *cell) { *cell = nine; }

int parts() {
  nine += 5;
  return launch(store_nine);
}
