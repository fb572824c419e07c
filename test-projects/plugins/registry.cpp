#include "registry.h"

int answer();

std::vector<int (*)()> &entries() {
  static std::vector<int (*)()> all;
  return all;
}

static const bool registered = (entries().push_back(answer), true);
