#include "settings.cuh"

int blur();

int main() {
  set_radius(40);
  const int blurred = blur();
  expect("answer", launch(read_radius) + blurred, 42);
}
