#include "kernels.h"

#include <stdio.h>

int main() {
  const Answer a = twice(21), b = square(7), c = negate(5);
  printf("runtimes: %s %s %s %s\n", RUNTIME, a.runtime, b.runtime, c.runtime);
  if (a.error == 35 || a.error == 100) // no driver, no device
    return 77;
  printf("values: %d %d %d\n", a.value, b.value, c.value);
  return a.error || b.error || c.error;
}
