/* A CUDA runtime called RUNTIME. */
#include "probe.h"

#include <stdio.h>

void **__cudaRegisterFatBinary(void *wrapper) { return probe_register(wrapper, RUNTIME); }
void __cudaRegisterFunction(void **handle, const char *name) { probe_kernel(handle, name, RUNTIME); }
void __cudaRegisterVar(void **handle, char *host, char *address, const char *name) {}
void __cudaRegisterFatBinaryEnd(void **handle) { probe_end(handle, RUNTIME); }
void __cudaUnregisterFatBinary(void **handle) { probe_unregister(handle, RUNTIME); }

static int capture_mode;

int cudaThreadExchangeStreamCaptureMode(int *mode) {
  int before = capture_mode;
  return capture_mode = *mode, *mode = before, 0;
}

static int ends_capture(void) { return probe_captures && capture_mode != 2 && puts("capture ended"); }

/* A variable's host address is its name here. Its device address is that, plus the context's number. */
int cudaFree(void *memory) { return probe_context += !probe_context, ends_capture(); }
int cudaGetSymbolAddress(const char **address, const char *host) { return *address = host + probe_context, 0; }
int cudaStreamCreateWithFlags(void **stream, unsigned flags) { return 0; }
int cudaStreamSynchronize(void *stream) { return ends_capture(); }
int cudaStreamDestroy(void *stream) { return 0; }

int cudaMemcpyToSymbolAsync(const void *table, const char **addresses, size_t size) {
  for (size_t i = 0; i < size / sizeof *addresses; i++)
    printf("%s in context %d\n", addresses[i] - probe_context, probe_context);
  return 0;
}

int cudaLaunchKernel(long a, long b, long c, long d, long e, long f, long g, long h) {
  return printf("launch %ld%ld%ld%ld%ld%ld%ld%ld\n", a, b, c, d, e, f, g, h), 0;
}
