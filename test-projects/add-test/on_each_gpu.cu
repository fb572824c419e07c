#include "../common/expect.h"

__global__ void square(int *result, int x) { *result = x * x; }

int main(int argc, char **argv) {
  int count = 0;
  must(cudaGetDeviceCount(&count));
  expect("visible GPUs", count, argc > 1 ? std::atoi(argv[1]) : 1);
  for (int device = 0; device < count; ++device) {
    must(cudaSetDevice(device));
    expect("square", launch(square, device + 7), (device + 7) * (device + 7));
  }
}
