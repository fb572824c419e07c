#include "../../worked-before/settings.cuh"

int blur();
int sharpen();

int answer() {
  set_radius(30);
  const int others = blur() + sharpen();
  return launch(read_radius) + others;
}
