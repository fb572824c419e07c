/* Finds the device programs of the process, and how they are related. Binaries find each other
 * through an ELF note, not through symbols, so visibility, version scripts, -Bsymbolic and load
 * order do not matter. */

static struct program *loaded;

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
