#include <cstdio>
#include <dlfcn.h>

static int codecs = 0;

void register_codec() { ++codecs; }

int main(int argc, char **argv) {
  if (argc != 2 || !dlopen(argv[1], RTLD_NOW)) return 2;
  std::printf("codecs: %d\n", codecs);
}
