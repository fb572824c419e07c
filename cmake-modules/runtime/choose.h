/* Decides which image the members of each image in a group register with, and whether they may. */

static void require_libraries(const struct image *p) {
  const struct unit *m;
  for (size_t i = 0; (m = nth_unit(p, i)); i++) {
    if (m->place != LOWER || m->use != REACHED || code_of(m) || has_library(m)) continue;
    fprintf(stderr,
            "Cuweld: %s was linked against device code in %s, which the loaded %s no longer has. "
            "Link %s again.\n",
            p->binary->name, m->origin, m->origin, p->binary->name);
    stop();
  }
}

static int can_host(const struct image *p) { return p->fatbin && !p->stale; }

/* A copy of code without variables registers nothing, so a host need not have it as a member. */
static int covers(const struct image *host, const struct image *p) {
  if (host != p) EACH_MEMBER(p, m) {
    if (m->use == REACHED && (m->place != COPY || m->variables) && !has_twin(p, m, host)) return 0;
  }
  return 1;
}

static int is_better(const struct image *q, const struct image *best) {
  return !best || q->count > best->count || (q->count == best->count && q->lto > best->lto);
}

static int is_split(struct sharing sharing) {
  return sharing.second->in_group & IN_GROUP && sharing.first->host != sharing.second->host;
}

/* Gives each image the largest one that holds its members. Fails if one is left without, or if a
 * variable would be in two. */
static int choose_hosts(struct image *group) {
  struct image *largest = NULL;
  int is_divided = 0;
  EACH_IN(group, q) if (can_host(q) && is_better(q, largest)) largest = q;
  if (!largest) return 0;
  EACH_IN(group, p) {
    if ((p->host = covers(largest, p) ? largest : NULL)) continue;
    EACH_IN(group, q) if (can_host(q) && is_better(q, p->host) && covers(q, p)) p->host = q;
    if (!p->host) return 0;
    is_divided = 1;
  }
  if (is_divided) EACH_IN(group, p) if (find_sharing(p, is_split).unit) return 0;
  return 1;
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

static int is_second_copy(struct sharing sharing) {
  const struct image *q = sharing.second;
  return q->host && !(q->in_group & IN_GROUP) && q->binary != sharing.first->binary;
}

/* Two binaries that each link an adopted archive go on with a copy each, as they would without
 * Cuweld. One that was linked against a library's copy needs that very one. */
static int is_forbidden_copy(struct sharing sharing) {
  const struct unit *m = sharing.unit;
  if (!is_second_copy(sharing)) return 0;
  if (!witness_of(sharing.first, m)) return 1;
  return m->place == LOWER && !(home_of(m)->image->in_group & IN_GROUP);
}

/* Both binaries have the unit themselves, from an archive that both link or a file that both compile. */
static int is_held_twice(struct sharing sharing) {
  if (sharing.second->binary == sharing.first->binary || sharing.unit->place == LOWER) return 0;
  const struct unit *theirs = unit_of(sharing.second, sharing.unit->key);
  return theirs && theirs->place != LOWER;
}

static int is_forbidden_twin(struct sharing sharing) { return is_held_twice(sharing) && is_forbidden_copy(sharing); }

static int is_late_copy(struct sharing sharing) {
  return is_second_copy(sharing) && can_join(sharing.first, sharing.second, sharing.first->binary->runtime);
}

/* Stops where a variable of the group is registered outside it. */
static void refuse_second_copies(struct image *group) {
  struct sharing late = {0};
  EACH_IN(group, p) {
    if (!find_sharing(p, is_second_copy).unit) continue;
    if (!late.unit) late = find_sharing(p, is_late_copy);
    /* That is the one to name, since a library's variable alone need not stop anything (late.h). */
    struct sharing copy = find_sharing(p, is_forbidden_twin);
    if (!copy.unit) copy = find_sharing(p, is_forbidden_copy);
    if (!copy.unit) continue;
    fprintf(stderr,
            "Cuweld: the device variable %s would exist twice, in %s and in %s, %s. Link both into "
            "one Cuweld binary%s. If two copies are intended, name the variable in "
            "CUWELD_PRIVATE_DEVICE_VARIABLES, or run with CUWELD_ALLOW_COPIES=1.\n",
            copy.unit->variables, p->binary->name, copy.second->binary->name,
            is_late_copy(copy) ? "which was already using the GPU" : "which registers its device code apart",
            is_late_copy(copy) ? ", or load both before the first CUDA call" : "");
    stop();
  }
  if (late.unit)
    fprintf(stderr, "Cuweld: %s has its own copy of the device variable %s, because %s was "
                    "already using the GPU. To share it, load both before the first CUDA call.\n",
            late.first->binary->name, late.unit->variables, late.second->binary->name);
}
