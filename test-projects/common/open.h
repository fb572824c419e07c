#pragma once
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

// Opens a library, and returns one of its functions.
template <class Function> static Function *open_function(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_NOW);
  void *symbol = handle ? dlsym(handle, name) : nullptr;
  if (!symbol) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(1);
  }
  return reinterpret_cast<Function *>(symbol);
}
