/* Registers a binary's device code with the CUDA runtime. The first binary to start settles every
 * program that is connected to its own: see "At load time" in docs/linking.md. */
#include "tables.h"

#include "survey.h"

#include "choose.h"

static struct binary self __asm__("cuweld_self") __attribute__((used));

static void unregister(struct program *p) {
  if (!p->handle) return;
  __cudaUnregisterFatBinary(p->handle);
  free(p->wrapper.parts);
  p->handle = NULL;
}

#ifdef CUWELD_EXECUTABLE
static void pin(struct binary *binary) {}
#else
/* Keeps a binary loaded, because another's kernels are registered with its image or the reverse. */
static void pin(struct binary *binary) {
  Dl_info file;
  if (dladdr(binary, &file)) dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  dlerror();
}
#endif

static void register_member(struct program *p, struct member *m) {
  m->callback(p->host->handle);
  if (getenv("CUWELD_TRACE"))
    fprintf(stderr, "Cuweld: registered %s of %s with %s%s\n", m->id, p->binary->name,
            p->host->wrapper.image == p->host->image ? "the image of " : "a driver link for ",
            p->host->binary->name);
}

static void unregister_at_exit(void *p) { unregister(p); }
int __cxa_atexit(void (*)(void *), void *, void *);
extern void *__dso_handle __attribute__((visibility("hidden")));

static void start(struct program *first) {
  struct program **tail = &loaded;
  dl_iterate_phdr(collect, &tail);
  if (!first->binary) {
    fprintf(stderr, "Cuweld: %s has lost its note .note.cuweld. Keep it when stripping.\n", self.name);
    stop();
  }
  struct program *group = settle_with_earlier(gather(first, 0), 0);

  const struct program *stale = NULL;
  const char *replaced = NULL;
  EACH_IN(group, p) {
    const char *library = replaced_library(p);
    if ((p->stale = library != NULL)) stale = p, replaced = library;
    unregister(p);
  }
  int by_driver = !choose_images(group);
  if (by_driver) {
    EACH_IN(group, p) p->host = first;
    if (stale)
      fprintf(stderr, "Cuweld: %s has changed since %s was linked. ", replaced, stale->binary->name);
    else
      fprintf(stderr, "Cuweld: no binary has linked the device code of %s together with all that "
                      "shares it. ", first->binary->name);
    fprintf(stderr, "The driver links it now, without LTO; link again with Cuweld for full speed.\n");
  }

  /* Each constructor hands its callback to a hook. Some runtimes take no kernel once the image is
   * in use, so all are collected before any static initialiser can launch one. */
  EACH_IN(group, p) {
    const char *at = p->binary->constructors;
    p->binary->constructors = "";
    for (uintptr_t address; *at == ' ' && (address = strtoull(at, NULL, 16)); at += 17)
      ((void (*)(void))(p->binary->bias + address))();
  }
  EACH_IN(group, host) {
    int guests = 0;
    EACH_IN(group, p) guests += p->host == host;
    if (!guests) continue;
    wrap(host, group, by_driver);
    host->handle = __cudaRegisterFatBinary(&host->wrapper);
    __cxa_atexit(unregister_at_exit, host, __dso_handle);
    EACH_IN(group, p) if (p->host == host) EACH_MEMBER(p, m) if (m->callback) register_member(p, m);
    __cudaRegisterFatBinaryEnd(host->handle);
  }
  if (group->next_in_group) EACH_IN(group, p) {
    p->binary->entangled = 1;
    if (p->binary->initialised) pin(p->binary);
  }
}

static void arrive(struct program *p, struct member *m, void (*callback)(void **)) {
  if (m->callback) return;
  m->callback = callback;
  if (p->host && p->host->handle) register_member(p, m);
  else if (!p->host && self.on_demand) start(p);
}

#ifdef CUWELD_STATIC_LIBRARY
#define ON_DEMAND 1
#else
#define ON_DEMAND 0
__attribute__((constructor(101))) static void initialise(void) {
  for (unsigned i = 0; i < self.count; i++) if (!self.programs[i].host) start(&self.programs[i]);
  self.initialised = 1;
  if (self.entangled) pin(&self);
}
#endif
