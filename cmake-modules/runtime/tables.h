/* What a binary records of its device code. link/detail/apply/tables.cmake fills these in.
 *
 * Binaries of different Cuweld versions read one another's tables. Format 1 ends where the comments
 * say so; a later format adds to the ends, and has a note type of its own. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTE_TYPE 2
#define TABLE_MAGIC 0x32646c6577756321u
#define WRAPPER_MAGIC 0x466243b1

/* Version 2 lists relocatable code, which the driver links if the image has none for the GPU. */
struct wrapper {
  int magic, version;
  const void *fatbin;
  const void **parts;
};

enum place { OWN, COPY, LOWER };
enum lto { LTO_NONE, LTO_PARTIAL, LTO_FULL };
enum use { SPARE, REACHED };
/* Bits of in_group. Code of format 1 leaves the lowest set. */
enum mark { IN_GROUP = 2, IS_HOST = 4, CODE_ADDED = 8 };
enum staleness { NOT_EXAMINED = -1 };
enum kind { ON_DEMAND = 1, FORMAT_2 = 2, SEALED = 4 };

struct unit {
  uint64_t key;
  const char *id;
  const char *origin;         /* LOWER: the library that registers it */
  const struct wrapper *code; /* OWN and COPY, unless it was dropped */
  const char *variables;      /* set where a second copy would be a fault */
  enum place place;
  enum use use;              /* REACHED: the binary's own code can get to it */
  void (*callback)(void **); /* OWN: names its kernels and variables to the runtime */
};

/* A variable that a library has registered. */
struct variable {
  const char *name;
  const void *host;
  struct variable *next;
};

struct far_variable {
  uint64_t key; /* of its unit */
  const char *name;
  const void *host; /* set at load time */
};

/* See late.h. Its own address stands for the table on the host. */
struct late {
  const void *fatbin;
  const void *const *pieces;
  int is_preferred; /* no other binary can launch its kernels */
  unsigned count;
  struct far_variable *variables; /* in the table's order */
};

struct image {
  const void *fatbin;
  enum lto lto;
  int standalone; /* its PTX needs no other code */
  unsigned count;
  struct unit *members; /* by rising key */
  /* Set at load time. */
  struct binary *binary;
  struct image *host; /* the image that this one's members are registered with */
  struct image *next, *next_in_group; /* both hold only while one binary is starting */
  int in_group, stale;
  void **handle; /* in a host */
  struct wrapper wrapper;
  /* Format 1 ends here. */
  const uint64_t *helpers;  /* the keys of the other code that it holds a copy of; 0 ends them */
  const uint64_t *compiled; /* those of the units that were linked without LTO */
  const void *const *pieces; /* the PTX of the rest; NULL ends them */
  /* For each member, an address that the loader has bound as it binds the unit's host variables;
   * NULL where a process has one copy in any case. */
  const void *const *witnesses;
  struct late *late; /* or NULL */
};

struct binary {
  const char *name;
  void **(*runtime)(void *); /* NULL where it only lends its images to its libraries */
  int kind; /* ON_DEMAND: an installed archive's code, which starts only if one of its hooks is called */
  unsigned count;
  struct image *images;
  const char *constructors;
  /* Set at load time. */
  uintptr_t bias;
  int initialised, entangled;
  /* Format 1 ends here. */
  uint64_t magic;
  const struct binary *itself;
  unsigned helper_count;
  struct unit *helpers; /* by rising key */
  /* Set at load time. */
  struct variable *variables;
  int is_late; /* whether one of its late images has been registered */
};

#define EACH_IN(group, p) for (struct image *p = group; p; p = p->next_in_group)
#define EACH_MEMBER(p, m) for (struct unit *m = (p)->members; m < (p)->members + (p)->count; m++)
#define IS_FORMAT_2(p) ((p)->binary->kind & FORMAT_2)
#define EACH_KEY(p, list, key) for (const uint64_t *key = (p)->list; key && *key; key++)

#define HIDDEN __attribute__((visibility("hidden")))
#define TEXT(x) #x
#define TEXT_OF(x) TEXT(x)

/* <range> is the arguments of .incbin. */
#define EMBED(name, section, range)                                                                \
  __asm__(".pushsection " section ", \"a\"\n.balign 8\n" #name ":\n.incbin " range "\n.popsection"); \
  extern const char name[] HIDDEN;
/* Code that one archive of a package stores for all. The symbol tells a user who left that one out. */
#define STORED_NAME(home, content) "__cuweld_link_" #home "_for_" #content
#define STORED(name, home, content) extern const char name[] __asm__(STORED_NAME(home, content)) HIDDEN;
#define STORE(name, home, content)                                                                 \
  __asm__(".globl " STORED_NAME(home, content) "\n.hidden " STORED_NAME(home, content) "\n.set "   \
          STORED_NAME(home, content) ", " #name);
#define LINKED(id, scope) extern const struct wrapper __fatbinwrap##id __attribute__((weak, visibility(#scope)));
#define COPIED(key) static const struct wrapper copy_##key = {WRAPPER_MAGIC, 1, cuweld_code_##key};
#define WITNESS(key, scope) __attribute__((weak, visibility(#scope))) char __cuweld_unit_##key = 0;

/* What a unit's constructor calls. The second name is for ld --wrap. */
#define HOOK(id, scope, image, member)                                                             \
  __attribute__((weak, visibility(#scope))) void __cudaRegisterLinkedBinary##id(                   \
      void (*callback)(void **)) {                                                                 \
    arrive(&images[image], &images[image].members[member], callback);                              \
  }                                                                                                \
  HIDDEN __attribute__((weak, alias("__cudaRegisterLinkedBinary" #id))) void                       \
      __wrap___cudaRegisterLinkedBinary##id(void (*)(void **));

/* The note holds two distances from its own place, to the table and to the file's header. patchelf
 * moves notes, and their difference stays. */
#define BINARY(name, constructors, helper_count, helpers)                                          \
  static struct binary self = {name, OWN_RUNTIME, OWN_KIND | FORMAT_2,                             \
                               sizeof images / sizeof *images, images, constructors, 0, 0, 0,      \
                               TABLE_MAGIC, &self, helper_count, helpers};                         \
  __asm__(".pushsection .note.cuweld, \"a\", %note\n.balign 4\n.long 7, 8, " TEXT_OF(NOTE_TYPE)    \
          "\n.asciz \"Cuweld\"\n.balign 4\n.hidden __ehdr_start\n"                                 \
          ".long cuweld_self - .\n.long __ehdr_start - . + 4\n.popsection");
