#include "settings.cuh"

int blur() {
  set_radius(2);
  return launch(read_radius);
}
