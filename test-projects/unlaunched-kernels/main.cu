#include "../common/expect.h"

__global__ void launched_elsewhere(int *out);
int launch_here(), launch_from_cpp(), launch_from_device();

int main() {
  expect("in its file", launch_here(), 1);
  expect("from another", launch(launched_elsewhere), 2);
  expect("from C++", launch_from_cpp(), 3);
  expect("from the device", launch_from_device(), 5);
}
