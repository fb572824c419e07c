/* What the stub runtimes were told, and the switches that a scenario throws. Every binary of a
 * scenario links this, and has its calls of calloc and dlopen sent here. */
#include "probe.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL = 16 + 64 }; /* where a made-up fat binary has its name */

struct wrapper {
  int magic, version;
  const char *fatbin;
  const char **parts;
};

struct kernel {
  const char *name;
  int is_late;
  struct kernel *next;
};

struct handle {
  const struct wrapper *wrapper; /* NULL once it is unregistered */
  const char *runtime;
  int has_ended;
  struct kernel *kernels;
  struct handle *next;
};

static struct handle *handles;
int probe_allocations_left = -1, probe_races, probe_captures, probe_context;
long probe_blocks;

static struct handle *checked(void **given, const char *runtime) {
  struct handle *handle = (struct handle *)given;
  if (!handle->wrapper || strcmp(handle->runtime, runtime)) {
    fprintf(stderr, "stub: %s was given a handle that it does not have\n", runtime);
    abort();
  }
  return handle;
}

void **probe_register(void *wrapper, const char *runtime) {
  struct handle *handle = malloc(sizeof *handle);
  *handle = (struct handle){wrapper, strdup(runtime), 0, NULL, handles};
  return (void **)(handles = handle);
}

void probe_kernel(void **given, const char *name, const char *runtime) {
  struct handle *handle = checked(given, runtime);
  struct kernel *kernel = malloc(sizeof *kernel);
  *kernel = (struct kernel){name, handle->has_ended, handle->kernels};
  handle->kernels = kernel;
}

void probe_end(void **given, const char *runtime) { checked(given, runtime)->has_ended = 1; }

static void *initialise_driver(void *cu_init) { return ((void (*)(void))cu_init)(), NULL; }

void probe_use(void) { initialise_driver(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit")); }

void probe_unregister(void **given, const char *runtime) {
  checked(given, runtime)->wrapper = NULL;
  if (!probe_races) return;
  pthread_t thread;
  pthread_create(&thread, NULL, initialise_driver, dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit"));
  pthread_join(thread, NULL);
}

/* Reads all that a real runtime would read at a first launch, so a dangling pointer is a crash. */
void probe_show(void) {
  for (struct handle *handle = handles; handle; handle = handle->next) {
    const struct wrapper *wrapper = handle->wrapper;
    if (!wrapper) continue;
    int is_empty = ((const long long *)wrapper->fatbin)[1] == 0;
    printf("image\t%s\t", is_empty ? "driver" : wrapper->fatbin + LABEL);
    if (wrapper->version == 2)
      for (const char **part = wrapper->parts; *part; part++) printf("%s ", *part + LABEL);
    printf("\t");
    for (struct kernel *kernel = handle->kernels; kernel; kernel = kernel->next)
      printf("%s%s ", kernel->name, kernel->is_late ? "!" : "");
    printf("\n");
  }
}

__attribute__((destructor)) static void finish(void) {
  for (struct handle *handle = handles; handle; handle = handle->next)
    if (handle->wrapper) puts("left registered");
}

void __sanitizer_cov_trace_pc(void) { probe_blocks++; }

void *__wrap_calloc(size_t count, size_t size) {
  if (probe_allocations_left == 0) return NULL;
  probe_allocations_left -= probe_allocations_left > 0;
  return calloc(count, size);
}

void *__wrap_dlopen(const char *name, int flags) {
  if (!strcmp(name, "libcuda.so.1")) puts("asked for the driver");
  return dlopen(name, flags);
}
