/* Registers a binary's device code with the CUDA runtime. registration.cmake appends the tables.
 *
 * Binaries find each other through an ELF note, not through symbols, so visibility, version
 * scripts, -Bsymbolic and load order do not matter. The first to start settles every program that
 * is connected to its own: see "At load time" in docs/linking.md.
 *
 * These structures are shared between binaries of different Cuweld versions. To change one, change
 * NOTE_TYPE and keep reading the old. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTE_TYPE 1
#define WRAPPER_MAGIC 0x466243b1

void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);

/* Version 2 lists the modules' own code, which the driver links if the image has none for the GPU. */
struct wrapper {
  int magic, version;
  const void *image;
  const void **parts;
};

enum place { OWN, COPY, LOWER };
enum lto { LTO_NONE, LTO_PARTIAL, LTO_FULL };
enum use { SPARE, REACHED };

struct member {
  uint64_t key;
  const char *id;
  const char *origin;         /* LOWER: the library that holds it */
  const struct wrapper *code; /* OWN and COPY */
  const char *variables;      /* set where a second copy would be a fault */
  enum place place;
  enum use use;               /* REACHED: the binary's own code can get to it */
  void (*callback)(void **);  /* OWN: names its kernels and variables to the runtime */
};

struct program {
  const void *image;
  enum lto lto;
  int standalone; /* the image's PTX needs no other code */
  unsigned count;
  struct member *members; /* by rising key */
  /* Set at load time. */
  struct binary *binary;
  struct program *host; /* the program whose image this one's modules are registered with */
  struct program *next, *next_in_group;
  int in_group, stale;
  void **handle; /* in a host */
  struct wrapper wrapper;
};

struct binary {
  const char *name;
  void **(*runtime)(void *);
  int on_demand; /* an installed archive's code, which starts only if one of its hooks is called */
  unsigned count;
  struct program *programs;
  const char *constructors;
  /* Set at load time. */
  uintptr_t bias;
  int initialised, entangled;
};

static struct binary self __asm__("cuweld_self") __attribute__((used));
static struct program *loaded;

#define EACH_LOADED(p) for (struct program *p = loaded; p; p = p->next)
#define EACH_IN(group, p) for (struct program *p = group; p; p = p->next_in_group)
#define EACH_MEMBER(p, m) for (struct member *m = (p)->members; m < (p)->members + (p)->count; m++)

static int collect(struct dl_phdr_info *object, size_t size, void *tail) {
  static const struct { ElfW(Nhdr) header; char owner[8]; } ours = {{7, 4, NOTE_TYPE}, "Cuweld"};
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_NOTE) continue;
    /* Searched, not walked: linkers disagree on how the notes of one segment are padded. */
    const char *at = (const char *)(object->dlpi_addr + segment->p_vaddr);
    for (const char *end = at + segment->p_memsz; at + sizeof ours < end; at += 4) {
      if (memcmp(at, &ours, sizeof ours)) continue;
      const char *value = at + sizeof ours;
      struct binary *binary = (struct binary *)(value + *(const int32_t *)value);
      binary->bias = object->dlpi_addr;
      for (struct program *p = binary->programs; p < binary->programs + binary->count; p++) {
        p->binary = binary;
        p->next = NULL;
        **(struct program ***)tail = p;
        *(struct program ***)tail = &p->next;
      }
    }
  }
  return 0;
}

static struct member *find(const struct program *p, uint64_t key) {
  unsigned low = 0, high = p->count;
  while (low < high) {
    unsigned middle = (low + high) / 2;
    if (p->members[middle].key == key) return &p->members[middle];
    if (p->members[middle].key < key) low = middle + 1;
    else high = middle;
  }
  return NULL;
}

static int comes_from(const struct member *m, const struct program *p) {
  return m->origin && !strcmp(m->origin, p->binary->name);
}

static int stands_on(const struct program *upper, const struct program *lower) {
  EACH_MEMBER(upper, m) if (comes_from(m, lower)) return 1;
  return 0;
}

/* The module's own code, from whichever binary holds it. */
static const struct wrapper *code_of(const struct member *m) {
  if (m->code) return m->code;
  EACH_LOADED(p) {
    const struct member *twin = find(p, m->key);
    if (twin && twin->code) return twin->code;
  }
  return NULL;
}

static void stop(void) {
  fflush(NULL);
  _Exit(70);
}

/* The library whose device code is no longer what the program's image was linked from, if any. */
static const char *replaced_library(const struct program *p) {
  EACH_MEMBER(p, m) {
    if (m->place != LOWER) continue;
    int present = 0, same = 0;
    EACH_LOADED(q) {
      if (!comes_from(m, q)) continue;
      const struct member *twin = find(q, m->key);
      present = 1;
      if ((same = twin && twin->place == OWN)) break;
    }
    if (present && !same) return m->origin;
    if (!present && m->use == REACHED && !code_of(m)) {
      fprintf(stderr,
              "Cuweld: %s was linked against device code in %s, which the loaded %s no longer has. "
              "Link %s again.\n",
              p->binary->name, m->origin, m->origin, p->binary->name);
      stop();
    }
  }
  return NULL;
}

static int connected(const struct program *a, const struct program *b) {
  if (a->binary->runtime != b->binary->runtime) return 0;
  if (a->binary->on_demand != b->binary->on_demand) return 0;
  EACH_MEMBER(a, m) if (find(b, m->key) || (m->origin && !code_of(m) && comes_from(m, b))) return 1;
  EACH_MEMBER(b, m) if (m->origin && comes_from(m, a) && !code_of(m)) return 1;
  return 0;
}

/* <first> and the programs connected to it; those already registered only if <again>. */
static struct program *gather(struct program *first, int again) {
  struct program *last = first;
  EACH_LOADED(p) p->in_group = 0;
  first->in_group = 1;
  first->next_in_group = NULL;
  EACH_IN(first, p) EACH_LOADED(q) {
    if (q->in_group || (q->host && !again) || !connected(p, q)) continue;
    q->in_group = 1;
    q->next_in_group = NULL;
    last = last->next_in_group = q;
  }
  return first;
}

/* A module with variables that both programs can get to. */
static const struct member *in_common(const struct program *a, const struct program *b) {
  EACH_MEMBER(a, m) {
    if (!m->variables || m->use != REACHED) continue;
    const struct member *twin = find(b, m->key);
    if (!twin && comes_from(m, b)) EACH_MEMBER(b, n) if (!strcmp(n->id, m->id)) twin = n;
    if (twin && twin->variables && twin->use == REACHED) return m;
  }
  return NULL;
}

static int covers(const struct program *image, const struct program *p) {
  if (!image->image || image->stale) return 0;
  EACH_MEMBER(p, m) if (m->use == REACHED && !find(image, m->key)) return 0;
  return 1;
}

/* Gives each program the largest image that holds its code. Fails if one is left without, or if a
 * variable would be in two. */
static int choose_images(struct program *group) {
  EACH_IN(group, p) {
    p->host = NULL;
    EACH_IN(group, q) {
      const struct program *best = p->host;
      if (best && (q->count < best->count || (q->count == best->count && q->lto <= best->lto))) continue;
      if (covers(q, p)) p->host = q;
    }
    if (!p->host) return 0;
  }
  EACH_IN(group, p) EACH_IN(group, q) if (p->host != q->host && in_common(p, q)) return 0;
  return 1;
}

static void add_part(struct wrapper *wrapper, uint64_t *keys, const struct member *m) {
  const struct wrapper *code = code_of(m);
  unsigned count = 0;
  for (; wrapper->parts[count]; count++) if (keys[count] == m->key) return;
  keys[count] = m->key;
  wrapper->parts[count] = code ? code->image : NULL;
}

/* Fills in what the runtime is given for <host>: its image, or, where no image will do, the code of
 * the whole group for the driver to link. */
static void wrap(struct program *host, struct program *group, int by_driver) {
  static const uint64_t no_image[] = {0x00100001ba55ed50u, 0};
  struct wrapper *wrapper = &host->wrapper;
  *wrapper = (struct wrapper){WRAPPER_MAGIC, 1, by_driver ? no_image : host->image, NULL};
  if (host->standalone && !by_driver) return;
  size_t room = 1;
  EACH_LOADED(p) room += p->count;
  uint64_t *keys = malloc(room * sizeof *keys);
  wrapper->version = 2;
  wrapper->parts = calloc(room, sizeof *wrapper->parts);
  if (!by_driver) EACH_MEMBER(host, m) add_part(wrapper, keys, m);
  else EACH_LOADED(p) {
    int needed = p->in_group;
    EACH_IN(group, q) needed = needed || stands_on(q, p);
    if (needed) EACH_MEMBER(p, m) if (m->code) add_part(wrapper, keys, m);
  }
  free(keys);
}

static void unregister(struct program *p) {
  if (!p->handle) return;
  __cudaUnregisterFatBinary(p->handle);
  free(p->wrapper.parts);
  p->handle = NULL;
}

#ifdef CUWELD_EXECUTABLE
static void pin(struct binary *binary) {}
static int cuda_is_unused(void) { return 0; }
#else
/* Keeps a binary loaded, because another's kernels are registered with its image or the reverse. */
static void pin(struct binary *binary) {
  Dl_info file;
  if (dladdr(binary, &file)) dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  dlerror();
}

static int cuda_is_unused(void) {
  enum { NOT_INITIALIZED = 3 };
  void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD), *context;
  dlerror();
  if (!driver) return 1;
  int (*current)(void **) = (int (*)(void **))dlsym(driver, "cuCtxGetCurrent");
  int unused = current && current(&context) == NOT_INITIALIZED;
  dlclose(driver);
  return unused;
}
#endif

/* A variable of the group that is already registered outside it stops the program, unless nothing
 * has used CUDA yet: then everything connected is registered afresh, as one. */
static struct program *settle_with_earlier(struct program *group, int again) {
  if (getenv("CUWELD_ALLOW_COPIES")) return group;
  EACH_IN(group, p) EACH_LOADED(q) {
    const struct member *m = q->host && !q->in_group ? in_common(p, q) : NULL;
    if (!m) continue;
    int joinable = connected(p, q);
    if (joinable && !again && cuda_is_unused()) return settle_with_earlier(gather(group, 1), 1);
    fprintf(stderr,
            "Cuweld: the device variable %s would exist twice, in %s and in %s, %s. Link both into "
            "one Cuweld binary%s. If two copies are intended, name the variable in "
            "CUWELD_PRIVATE_DEVICE_VARIABLES, or run with CUWELD_ALLOW_COPIES=1.\n",
            m->variables, p->binary->name, q->binary->name,
            joinable ? "which was already using the GPU" : "which registers its device code apart",
            joinable ? ", or load both before the first CUDA call" : "");
    stop();
  }
  return group;
}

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

#define HIDDEN __attribute__((visibility("hidden")))
#define TEXT(x) #x
#define TEXT_OF(x) TEXT(x)

#define EMBED(name, section, file)                                                                 \
  __asm__(".pushsection " section ", \"a\"\n.balign 8\n" #name ":\n.incbin " file "\n.popsection"); \
  extern const char name[] HIDDEN;
#define LINKED(id) extern const struct wrapper __fatbinwrap##id HIDDEN __attribute__((weak));
#define COPIED(key) static const struct wrapper copy_##key = {WRAPPER_MAGIC, 1, cuweld_code_##key};

/* What a module's constructor calls. The second name is for ld --wrap. */
#define HOOK(id, program, member)                                                                  \
  HIDDEN __attribute__((weak)) void __cudaRegisterLinkedBinary##id(void (*callback)(void **)) {    \
    arrive(&programs[program], &programs[program].members[member], callback);                      \
  }                                                                                                \
  HIDDEN __attribute__((weak, alias("__cudaRegisterLinkedBinary" #id))) void                       \
      __wrap___cudaRegisterLinkedBinary##id(void (*)(void **));

#define BINARY(name, constructors)                                                                 \
  static struct binary self = {name, __cudaRegisterFatBinary, ON_DEMAND,                           \
                               sizeof programs / sizeof *programs, programs, constructors};        \
  __asm__(".pushsection .note.cuweld, \"a\", %note\n.balign 4\n.long 7, 4, " TEXT_OF(NOTE_TYPE)    \
          "\n.asciz \"Cuweld\"\n.balign 4\n.long cuweld_self - .\n.popsection");
