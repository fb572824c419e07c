#include <dlfcn.h>

#include "../common/expect.h"
#include "registry.h"

static void open(const char *plugin) {
  if (!dlopen(plugin, RTLD_NOW)) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(1);
  }
}

// With two arguments, opens both plugins and counts. With a third, uses the GPU between them.
int main(int count, char **arguments) {
  const bool use_gpu = count > 3;
  for (int i = 1; i <= 2; ++i) {
    if (use_gpu) expect("host", entries()[0]() > 0, true);
    open(arguments[i]);
  }
  expect("entries", int(entries().size()), 3);
  if (!use_gpu) return 0;
  int total = 0;
  for (auto entry : entries()) total += entry();
  expect("total", total, 42 + 12 + 30);
}
