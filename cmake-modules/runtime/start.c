/* Registers a binary's device code with the CUDA runtime. The first binary to start settles every
 * image that is connected to one of its own: see "When a program starts" in docs/linking.md.
 *
 * The file that includes this one defines OWN_KIND, and CUWELD_NO_RUNTIME where the binary has no
 * device code of its own and may have another runtime than its libraries. See also addresses.h. */
#include "tables.h"

static struct binary self __asm__("cuweld_self") __attribute__((used));

#include "survey.h"

#include "relate.h"

#include "choose.h"

#include "wrap.h"

#include "pin.h"

#include "rebind.h"

#include "late.h"

#include "addresses.h"

#ifdef CUWELD_NO_RUNTIME
#define OWN_RUNTIME NULL
static void *runtime_library; /* that of its libraries; NULL has the loader search */
#define RUNTIME(function) ((__typeof__(&function))dlsym(runtime_library, #function))
#else
#define OWN_RUNTIME __cudaRegisterFatBinary
#define RUNTIME(function) function
#endif
void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);
void __cudaRegisterVar(void **, char *, char *, const char *, int, size_t, int, int);
int __cxa_atexit(void (*)(void *), void *, void *);
extern void *__dso_handle HIDDEN;

static void unregister(void *image) {
  struct image *p = image;
  if (!p->handle) return;
  RUNTIME(__cudaUnregisterFatBinary)(p->handle);
  free(p->wrapper.parts);
  p->handle = NULL;
}

static void register_member(struct image *p, struct unit *m) {
  m->callback(p->host->handle);
  if (getenv("CUWELD_TRACE"))
    fprintf(stderr, "Cuweld: registered %s of %s with %s%s\n", m->id, p->binary->name,
            p->host->wrapper.fatbin == p->host->fatbin ? "the image of "
            : is_late(p->host)                         ? "the late image of "
                                                       : "a driver link for ",
            p->host->binary->name);
}

/* Each constructor hands its callback to a hook. Some runtimes take no kernel once the image is in
 * use, so all are collected before any static initialiser can launch one. */
static void collect_callbacks(struct binary *binary) {
  const char *at = binary->constructors;
  binary->constructors = "";
  for (uintptr_t address; *at == ' ' && (address = strtoull(at, NULL, 16)); at += 17)
    ((void (*)(void))(binary->bias + address))();
}

static void register_host(struct image *host, struct image *group) {
  host->handle = RUNTIME(__cudaRegisterFatBinary)(&host->wrapper);
  __cxa_atexit(unregister, host, __dso_handle);
  EACH_IN(group, p) if (p->host == host) EACH_MEMBER(p, m) if (m->callback) register_member(p, m);
  if (is_late(host))
    RUNTIME(__cudaRegisterVar)(host->handle, (char *)host->late, "__cuweld_addresses", "__cuweld_addresses", 0,
                               host->late->count * sizeof(void *), 1, 0);
  RUNTIME(__cudaRegisterFatBinaryEnd)(host->handle);
}

/* A binary that has dropped code of the group, or NULL. */
static const struct binary *sealed_in(struct image *group) {
  const struct unit *m;
  EACH_IN(group, p) for (size_t i = 0; (m = nth_unit(p, i)); i++) {
    const struct image *holder = m->place == LOWER && home_of(m) ? home_of(m)->image : p;
    if (holder->binary->kind & SEALED && !code_of(m) && (m->place != LOWER || holder != p)) return holder->binary;
  }
  return NULL;
}

static void announce_driver_link(struct image *group) {
  const struct image *stale = NULL;
  const struct binary *sealed = sealed_in(group);
  EACH_IN(group, p) if (p->stale) stale = p;
  if (stale)
    fprintf(stderr, "Cuweld: %s has changed since %s was linked. ", replaced(stale, NULL)->origin, stale->binary->name);
  else
    fprintf(stderr, "Cuweld: no binary has linked the device code of %s together with all that "
                    "shares it. ", group->binary->name);
  if (sealed) {
    fprintf(stderr, "%s is sealed, so the driver cannot link it now. Link %s again; to allow this, with "
                    "CUWELD_SEALED OFF.\n", sealed->name, sealed->name);
    stop();
  }
  fprintf(stderr, "The driver links it now, without LTO; link again with Cuweld for full speed.\n");
}

static int has_own_members(struct image *group) {
  EACH_IN(group, p) if (has_own_member(p)) return 1;
  return 0;
}

static void register_group(struct image *group) {
  entangle(group);
  EACH_IN(group, p) {
    require_libraries(p);
    unregister(p);
    p->host = NULL;
  }
  EACH_IN(group, p) collect_callbacks(p->binary);
  if (!choose_hosts(group)) {
    EACH_IN(group, p) p->host = group;
    announce_driver_link(group);
    wrap_for_driver(group);
    register_host(group, group);
    return;
  }
  EACH_IN(group, p) p->host->in_group |= IS_HOST;
  EACH_IN(group, host) if (host->in_group & IS_HOST) {
    wrap(host);
    register_host(host, group);
  }
}

static void register_apart(struct image *group) {
  entangle(group);
  EACH_IN(group, p) require_libraries(p);
  EACH_IN(group, p) collect_callbacks(p->binary);
  EACH_IN(group, p) p->host = p;
  EACH_IN(group, p) if (has_own_member(p)) {
    if (needs_late_image(p)) wrap_late(p);
    else wrap(p);
    register_host(p, group);
  }
  EACH_IN(group, p) if (is_late(p)) {
    find_variables(p);
    p->binary->is_late = 1;
  }
}

static void start(struct image *first) {
  struct group group = gather(first, 0);
  int starts_late = group.has_passed_over && should_start_late(first);
  if (!starts_late && !getenv("CUWELD_ALLOW_COPIES")) {
    /* Images can be registered afresh only until something has used CUDA. */
    if (group.has_passed_over && cuda_is_unused()) {
      disband(first);
      group = gather(first, 1);
    }
    refuse_second_copies(first);
  }
  if (has_own_members(first)) {
#ifdef CUWELD_NO_RUNTIME
    runtime_library = library_of((void *)group.runtime, 0);
#endif
    (starts_late ? register_apart : register_group)(first);
  }
  disband(first);
  /* Nothing can hold back another thread, but what it did to the old images would now be lost. */
  if (group.takes_registered && !cuda_is_unused()) {
    fprintf(stderr, "Cuweld: another thread began to use CUDA while %s was joining its device code "
                    "to that of loaded libraries. Load it before that thread starts.\n", self.name);
    stop();
  }
}

static void arrive(struct image *p, struct unit *m, void (*callback)(void **)) {
  if (m->callback) return;
  m->callback = callback;
  if (OWN_KIND == ON_DEMAND) mark_started();
  if (p->host && p->host->handle) {
    register_member(p, m);
  } else if (!p->host && OWN_KIND == ON_DEMAND) {
    look_around();
    start(p);
  }
}

__attribute__((constructor(101))) static void initialise(void) {
  if (OWN_KIND == ON_DEMAND) return;
  for (struct image *p = self.images; p < self.images + self.count; p++) {
    if (p->host) continue;
    if (!loaded) {
      look_around();
      keep_linked_runtime();
    }
    start(p);
  }
  forget_survey();
  mark_started();
}
