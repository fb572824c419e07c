#include "../../worked-before/settings.cuh"

int sharpen() {
  set_radius(10);
  return launch(read_radius);
}
