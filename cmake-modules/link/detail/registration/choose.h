/* Decides which image each program of a group registers with. */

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

#ifdef CUWELD_EXECUTABLE
static int cuda_is_unused(void) { return 0; }
#else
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
