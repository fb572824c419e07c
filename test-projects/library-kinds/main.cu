#include "../common/expect.h"
#include <dlfcn.h>

__device__ int from_default(), from_archive(), from_shared(), from_objects();

__global__ void add_digits(int *cell, int start) {
  *cell = start + from_default() + from_archive() + from_shared() + from_objects();
}

int main(int argc, char **argv) {
  void *module = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  expect("module opened", module != nullptr, true);
  const auto from_module = reinterpret_cast<int (*)()>(dlsym(module, "from_module"));
  expect("digits", launch(add_digits, from_module()), 54321);
}
