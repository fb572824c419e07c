/* How the images of a process are related. packages/inspect/src/check/welded has the same rules, and
 * tests/runtime compares the two. Only what follows the replacement of a library looks at every image. */

static int has_stale_images;

static struct unit *find_unit(struct unit *units, unsigned count, uint64_t key) {
  unsigned low = 0, high = count;
  while (low < high) {
    unsigned middle = (low + high) / 2;
    if (units[middle].key < key) low = middle + 1;
    else high = middle;
  }
  return low < count && units[low].key == key ? &units[low] : NULL;
}

/* A member of an image, or a helper of its binary. */
static struct unit *unit_of(const struct image *p, uint64_t key) {
  struct unit *m = find_unit(p->members, p->count, key);
  return m || !IS_FORMAT_2(p) ? m : find_unit(p->binary->helpers, p->binary->helper_count, key);
}

/* The members of an image, and then its helpers; NULL behind the last. */
static struct unit *nth_unit(const struct image *p, size_t index) {
  if (index < p->count) return &p->members[index];
  uint64_t key = IS_FORMAT_2(p) && p->helpers ? p->helpers[index - p->count] : 0;
  return key ? unit_of(p, key) : NULL;
}

static int comes_from(const struct unit *m, const struct image *p) {
  return m->origin && !strcmp(m->origin, p->binary->name);
}

/* Where a LOWER unit's library has it as its own. */
static const struct holding *home_of(const struct unit *m) {
  EACH_HOLDING(m->key, h) if (h->unit->place == OWN && comes_from(m, h->image)) return h;
  return NULL;
}

static int has_library(const struct unit *m) {
  EACH_LOADED(p) if (comes_from(m, p)) return 1;
  return 0;
}

/* Whether a unit's library has device code, but no longer this. */
static int is_replaced(const struct unit *m) {
  return m->place == LOWER && !home_of(m) && has_library(m);
}

/* What <p> has in the place of a replaced unit: another build of its file. */
static const struct unit *successor_in(const struct image *p, const struct unit *m) {
  if (comes_from(m, p)) EACH_MEMBER(p, n) if (!strcmp(n->id, m->id)) return n;
  return NULL;
}

/* A unit of <p> that has been replaced since <p> was linked; with <library>, by the binary of that. */
static const struct unit *replaced(const struct image *p, const struct image *library) {
  const struct unit *m;
  for (size_t i = 0; (m = nth_unit(p, i)); i++)
    if ((!library || comes_from(m, library)) && is_replaced(m)) return m;
  return NULL;
}

static void look_around(void) {
  if (!survey()) return;
  has_stale_images = 0;
  EACH_LOADED(p) {
    if (p->stale == NOT_EXAMINED) p->stale = replaced(p, NULL) != NULL;
    has_stale_images |= p->stale;
  }
}

static const struct wrapper *code_of(const struct unit *m) {
  if (m->code) return m->code;
  const struct holding *home = home_of(m);
  if (home && home->unit->code) return home->unit->code;
  const struct unit *twin;
  EACH_LOADED(p) if ((twin = unit_of(p, m->key)) && twin->code) return twin->code;
  return NULL;
}

static const void *witness_of(const struct image *p, const struct unit *m) {
  if (m->place == LOWER) {
    const struct holding *home = home_of(m);
    if (!home) return NULL;
    p = home->image, m = home->unit;
  }
  return IS_FORMAT_2(p) && p->witnesses ? p->witnesses[m - p->members] : NULL;
}

/* Two holders have one copy of a unit's device variables where they have one of its host variables. */
static int has_same_copy(const void *witness, const struct image *q, const struct unit *n) {
  const void *theirs = witness ? witness_of(q, n) : NULL;
  return !theirs || witness == theirs;
}

/* Whether <q> has the same copy of the same unit as <m> of <p>. */
static int has_twin(const struct image *p, const struct unit *m, const struct image *q) {
  const struct unit *n = find_unit(q->members, q->count, m->key), *end = q->members + q->count;
  for (; n && n < end && n->key == m->key; n++) if (has_same_copy(witness_of(p, m), q, n)) return 1;
  return 0;
}

static int can_join(const struct image *a, const struct image *b, void **(*runtime)(void *)) {
  return (a->binary->kind & ON_DEMAND) == (b->binary->kind & ON_DEMAND) &&
         (!runtime || !b->binary->runtime || runtime == b->binary->runtime);
}

/* Images that start together. They have one CUDA runtime. */
struct group {
  struct image *first, *last;
  void **(*runtime)(void *);
  int takes_registered; /* whether it takes in images that have started already */
  int has_passed_over;  /* whether it left out one of those */
};

static void admit(struct group *group, struct image *q) {
  if (q->in_group & IN_GROUP || !can_join(group->first, q, group->runtime)) return;
  if (q->host && !group->takes_registered) {
    group->has_passed_over = 1;
    return;
  }
  if (q->binary->runtime) group->runtime = q->binary->runtime;
  q->in_group = IN_GROUP;
  q->next_in_group = NULL;
  if (group->last) group->last->next_in_group = q;
  group->last = q;
}

/* The images that share a member with <p>: because one was linked against the other, because it has
 * variables, or because they are the code of two archives in one file. */
static void admit_holders(struct group *group, const struct image *p) {
  EACH_MEMBER(p, m) {
    const void *witness = witness_of(p, m);
    EACH_HOLDING(m->key, h) {
      struct image *q = h->image;
      if (q->in_group & IN_GROUP || q->binary == p->binary) continue;
      int side_by_side = (p->binary->kind & ON_DEMAND) && p->binary->bias == q->binary->bias;
      int must_be_one = side_by_side || (m->variables && h->unit->variables);
      if (comes_from(m, q) || comes_from(h->unit, p) || (must_be_one && has_same_copy(witness, q, h->unit)))
        admit(group, q);
    }
  }
}

static struct group gather(struct image *first, int takes_registered) {
  struct group group = {first, NULL, NULL, takes_registered, 0};
  admit(&group, first);
  EACH_IN(first, p) {
    admit_holders(&group, p);
    if (has_stale_images) EACH_LOADED(q) {
      if (q->in_group & IN_GROUP || q->binary == p->binary) continue;
      if ((p->stale && replaced(p, q)) || (q->stale && replaced(q, p))) admit(&group, q);
    }
    /* Format 1 puts more on one image than these rules do, and all of it loses its registration. */
    if (p->host && !IS_FORMAT_2(p->host)) EACH_LOADED(q) if (q->host == p->host) admit(&group, q);
  }
  return group;
}

static void disband(struct image *group) { EACH_IN(group, p) p->in_group = 0; }

/* Two images that can both get to the variables of <unit>, a member of the first. */
struct sharing {
  const struct image *first, *second;
  const struct unit *unit;
};

static int uses_variables(const struct unit *m) { return m && m->variables && m->use == REACHED; }

/* The first sharing by <p> that <matters>; its unit is NULL if there is none. */
static struct sharing find_sharing(const struct image *p, int (*matters)(struct sharing)) {
  EACH_MEMBER(p, m) if (uses_variables(m)) {
    const void *witness = witness_of(p, m);
    EACH_HOLDING(m->key, h) {
      struct sharing sharing = {p, h->image, m};
      if (uses_variables(h->unit) && matters(sharing) && has_same_copy(witness, h->image, h->unit))
        return sharing;
    }
    if (p->stale && is_replaced(m)) EACH_LOADED(q) {
      struct sharing sharing = {p, q, m};
      if (uses_variables(successor_in(q, m)) && matters(sharing)) return sharing;
    }
  }
  return (struct sharing){0};
}
