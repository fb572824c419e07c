/* Finds the images of the process. Binaries find each other through an ELF note, not through symbols,
 * so visibility, version scripts, -Bsymbolic and load order do not matter. */

/* A member, and the image that lists it. */
struct holding {
  struct image *image;
  struct unit *unit;
  struct holding *next;
};

static struct image **loaded;               /* in the loader's order; NULL ends them */
static struct holding **buckets, *holdings; /* by key: a unit's own binaries first, then as loaded */
static size_t bucket_count;

#define EACH_LOADED(p) for (struct image **at_##p = loaded, *p; (p = *at_##p); at_##p++)
#define EACH_HOLDING(wanted, h)                                                                    \
  for (struct holding *h = buckets[(wanted) % bucket_count]; h; h = h->next)                       \
    if (h->unit->key == (wanted))

static void stop(void) {
  fflush(NULL);
  _Exit(70);
}

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) {
    fprintf(stderr, "Cuweld: there is no memory to register the device code of %s.\n", self.name);
    stop();
  }
  return memory;
}

/* patchelf may leave a note across two segments that touch. */
static int is_mapped(const struct dl_phdr_info *object, const void *at, size_t size, int access) {
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    uintptr_t offset = (uintptr_t)at - (object->dlpi_addr + segment->p_vaddr);
    if (segment->p_type != PT_LOAD || !(segment->p_flags & access) || offset >= segment->p_filesz) continue;
    size_t here = segment->p_filesz - offset;
    if (size <= here || is_mapped(object, (const char *)at + here, size - here, access)) return 1;
  }
  return 0;
}

/* The table is <distance> from where the linker put the file's header. To make room in a program that
 * is not position-independent, patchelf moves that header down by some pages. */
static struct binary *find_table(const struct dl_phdr_info *object, int32_t distance) {
  uintptr_t first = UINTPTR_MAX, end = 0;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type != PT_LOAD) continue;
    if (start < first) first = start;
    if (start + segment->p_filesz > end) end = start + segment->p_filesz;
  }
  for (uintptr_t at = (first & ~(uintptr_t)4095) + distance; at < end; at += 4096) {
    struct binary *binary = (struct binary *)at;
    if (is_mapped(object, binary, sizeof *binary, PF_W) && binary->magic == TABLE_MAGIC &&
        binary->itself == binary)
      return binary;
  }
  return NULL;
}

/* Format 1 has no magic number, and its note is wrong once it has been moved. */
static struct binary *check_old_table(const struct dl_phdr_info *object, struct binary *binary) {
  int is_table = (uintptr_t)binary % sizeof(void *) == 0 &&
                 is_mapped(object, binary, offsetof(struct binary, magic), PF_W) &&
                 (binary->kind & ~ON_DEMAND) == 0 && is_mapped(object, binary->name, 1, PF_R) &&
                 is_mapped(object, binary->images, binary->count * offsetof(struct image, helpers), PF_W);
  return is_table ? binary : NULL;
}

static struct binary *read_note(const struct dl_phdr_info *object, const ElfW(Nhdr) *note) {
  const int32_t *value = (const int32_t *)((const char *)(note + 1) + 8);
  const char *name = *object->dlpi_name ? object->dlpi_name : "the program";
  if (note->n_type > NOTE_TYPE) {
    fprintf(stderr, "Cuweld: %s was linked by a newer Cuweld than %s, which cannot read its tables. "
                    "Link %s again with that one.\n", name, self.name, self.name);
    stop();
  }
  struct binary *binary = note->n_type == 2
                              ? find_table(object, value[0] - value[1])
                              : check_old_table(object, (struct binary *)((uintptr_t)value + *value));
  if (!binary) {
    fprintf(stderr, "Cuweld: %s has lost its tables to a tool that edits binaries. Link it again.\n", name);
    stop();
  }
  return binary;
}

struct found {
  struct image *first, **tail;
  size_t images, members;
};

/* <earlier> are the images found in the same file so far: patchelf may leave a note in two segments. */
static void add_images(struct found *found, struct binary *binary, const struct image *earlier) {
  for (; earlier; earlier = earlier->next) if (earlier == binary->images) return;
  size_t stride = binary->kind & FORMAT_2 ? sizeof(struct image) : offsetof(struct image, helpers);
  for (unsigned index = 0; index < binary->count; index++) {
    struct image *p = (struct image *)((char *)binary->images + index * stride);
    if (!p->host && (!p->binary || !(binary->kind & FORMAT_2))) p->stale = NOT_EXAMINED;
    p->binary = binary;
    p->next = NULL;
    *found->tail = p;
    found->tail = &p->next;
    found->images++;
    found->members += p->count;
  }
}

static int collect(struct dl_phdr_info *object, size_t size, void *found) {
  struct image **first_here = ((struct found *)found)->tail;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    const char *at = (const char *)(object->dlpi_addr + segment->p_vaddr);
    if (segment->p_type != PT_NOTE || !is_mapped(object, at, segment->p_memsz, PF_R)) continue;
    /* Searched, not walked: linkers disagree on how the notes of one segment are padded. */
    for (const char *end = at + segment->p_memsz; at + sizeof(ElfW(Nhdr)) + 8 < end; at += 4) {
      const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)at;
      if (note->n_namesz != 7 || memcmp(note + 1, "Cuweld", 7)) continue;
      struct binary *binary = read_note(object, note);
      binary->bias = object->dlpi_addr;
      add_images(found, binary, *first_here);
    }
  }
  return 0;
}

static void index_members(size_t images, size_t members) {
  buckets = allocate(bucket_count = members + 1, sizeof *buckets);
  struct holding *h = holdings = allocate(members + 1, sizeof *holdings);
  for (int own = 0; own <= 1; own++) for (size_t i = images; i--;) EACH_MEMBER(loaded[i], m) {
    if ((m->place == OWN) != own) continue;
    struct holding **bucket = &buckets[m->key % bucket_count];
    *h = (struct holding){loaded[i], m, *bucket};
    *bucket = h++;
  }
}

__attribute__((destructor)) static void forget_survey(void) {
  free(loaded);
  free(buckets);
  free(holdings);
  loaded = NULL, buckets = NULL, holdings = NULL;
}

static int count_changes(struct dl_phdr_info *object, size_t size, void *changes) {
  *(unsigned long long *)changes = object->dlpi_adds + object->dlpi_subs;
  return 1;
}

/* Returns 0 if the last survey still holds. */
static int survey(void) {
  static unsigned long long changes;
  unsigned long long before = changes;
  dl_iterate_phdr(count_changes, &changes);
  if (loaded && changes == before) return 0;
  forget_survey();
  struct found found = {NULL, &found.first, 0, 0};
  dl_iterate_phdr(collect, &found);
  if (!self.images->binary) {
    fprintf(stderr, "Cuweld: %s has lost its note .note.cuweld. Keep it when stripping.\n", self.name);
    stop();
  }
  struct image **slot = loaded = allocate(found.images + 1, sizeof *loaded);
  for (struct image *p = found.first; p; p = p->next) *slot++ = p;
  index_members(found.images, found.members);
  return 1;
}
