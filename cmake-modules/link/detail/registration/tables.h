/* What a binary records of its device code.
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

#define EACH_LOADED(p) for (struct program *p = loaded; p; p = p->next)
#define EACH_IN(group, p) for (struct program *p = group; p; p = p->next_in_group)
#define EACH_MEMBER(p, m) for (struct member *m = (p)->members; m < (p)->members + (p)->count; m++)

/* registration.cmake writes the tables with these. */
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
