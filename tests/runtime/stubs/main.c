/* Takes the steps that its arguments name, and then shows what is registered. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probe.h"

void *__real_dlopen(const char *, int);

int main(int count, char **steps) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  while (*++steps) {
    const char *step = strtok(*steps, " "), *name = strtok(NULL, "");
    if (!strcmp(step, "open") || !strcmp(step, "open-global")) {
      if (!__real_dlopen(name, RTLD_NOW | (step[4] ? RTLD_GLOBAL : 0))) return fputs(dlerror(), stderr), 1;
    } else if (!strcmp(step, "close")) {
      void *library = __real_dlopen(name, RTLD_NOW | RTLD_NOLOAD);
      dlclose(library);
      dlclose(library);
      if (!__real_dlopen(name, RTLD_NOW | RTLD_NOLOAD)) printf("unloaded %s\n", name);
    } else if (!strcmp(step, "use")) {
      probe_use();
    } else if (!strcmp(step, "context")) {
      probe_context = atoi(name);
    } else if (!strcmp(step, "launch")) {
      ((int (*)(void))dlsym(__real_dlopen(name, RTLD_NOW), "launch"))();
    } else if (!strcmp(step, "capture")) {
      probe_captures = 1;
    } else if (!strcmp(step, "race")) {
      probe_races = 1;
    } else if (!strcmp(step, "allocate")) {
      probe_allocations_left = atoi(name);
    } else if (!strcmp(step, "count")) {
      printf("%ld\n", probe_blocks);
    } else {
      return fprintf(stderr, "no such step: %s\n", step), 1;
    }
  }
  probe_show();
  return 0;
}
