/* The two ends of a late image (late.h), each reached through ld --wrap. A library notes its variables
 * as they are registered. A binary with late images fills their tables before a kernel is used: once in
 * each context, since each GPU has its own copy of a variable and cudaDeviceReset makes a new one. */

#ifdef NOTES_VARIABLES
void __real___cudaRegisterVar(void **, char *, char *, const char *, int, size_t, int, int);

HIDDEN __attribute__((weak)) void __wrap___cudaRegisterVar(void **handle, char *host, char *address, const char *name,
                                     int is_extern, size_t size, int is_constant, int is_global) {
  struct variable *noted = allocate(1, sizeof *noted);
  *noted = (struct variable){name, host, self.variables};
  self.variables = noted;
  __real___cudaRegisterVar(handle, host, address, name, is_extern, size, is_constant, is_global);
}

__attribute__((destructor(101))) static void forget_variables(void) {
  for (struct variable *noted; (noted = self.variables); free(noted)) self.variables = noted->next;
}
#endif

#ifdef HAS_LATE_IMAGES
#include <pthread.h>

int cudaFree(void *), cudaGetSymbolAddress(void **, const void *);
int cudaStreamCreateWithFlags(void **, unsigned), cudaStreamSynchronize(void *), cudaStreamDestroy(void *);
int cudaMemcpyToSymbolAsync(const void *, const void *, size_t, size_t, int, void *);
int cudaThreadExchangeStreamCaptureMode(int *);

/* On a stream of its own, so that it does not wait for the program's work. */
static int fill_table(const struct late *late) {
  enum { NON_BLOCKING = 1, HOST_TO_DEVICE = 1 };
  void **addresses = allocate(late->count, sizeof(void *)), *stream = NULL;
  int status = 0;
  for (unsigned i = 0; i < late->count && !status; i++)
    status = cudaGetSymbolAddress(&addresses[i], late->variables[i].host);
  if (!status) status = cudaStreamCreateWithFlags(&stream, NON_BLOCKING);
  if (!status) status = cudaMemcpyToSymbolAsync(late, addresses, late->count * sizeof(void *), 0, HOST_TO_DEVICE, stream);
  if (!status) status = cudaStreamSynchronize(stream);
  if (stream) cudaStreamDestroy(stream);
  free(addresses);
  return status;
}

static int (*id_of)(void *, unsigned long long *);
static struct context { unsigned long long id; struct context *next; } *filled;

static int is_filled(unsigned long long *id) {
  if (!id_of || id_of(NULL, id)) return 0;
  for (const struct context *known = filled; known; known = known->next) if (known->id == *id) return 1;
  return 0;
}

static int fill_context(void) {
  unsigned long long id = 0;
  int status = cudaFree(NULL); /* makes this thread's context */
  if (status) return status;
  if (!id_of) id_of = (int (*)(void *, unsigned long long *))dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxGetId");
  if (is_filled(&id)) return 0;
  for (struct image *p = self.images; p < self.images + self.count; p++)
    if (is_late(p) && (status = fill_table(p->late))) return status;
  struct context *known = allocate(1, sizeof *known);
  *known = (struct context){id, filled};
  filled = known;
  return 0;
}

/* Returns a cudaError_t. In any but the relaxed mode, the work would end a stream capture. */
static int fill_tables(void) {
  enum { RELAXED = 2 };
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  if (!self.is_late) return 0;
  unsigned long long id;
  int mode = RELAXED, status = 0;
  pthread_mutex_lock(&lock);
  if (!is_filled(&id)) {
    cudaThreadExchangeStreamCaptureMode(&mode);
    status = fill_context();
    cudaThreadExchangeStreamCaptureMode(&mode);
  }
  pthread_mutex_unlock(&lock);
  return status;
}

/* None of the runtime's functions that take a kernel has more than eight words of arguments. */
#define WORDS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g, uintptr_t h
#define TAKES_KERNEL(function)                                                                     \
  __attribute__((weak)) int __real_##function(WORDS);                                              \
  HIDDEN __attribute__((weak)) int __wrap_##function(WORDS) {                                      \
    int status = fill_tables();                                                                    \
    return status ? status : __real_##function(a, b, c, d, e, f, g, h);                            \
  }
#endif
