/* Late images. A library that is opened while another's variables are in use cannot join their image.
 * It registers a second image of its own instead, whose code gets to those variables through a table
 * of their addresses (link/detail/plan/late.cmake). This file decides that; addresses.h fills the table. */

static int is_late(const struct image *p) {
  return IS_FORMAT_2(p) && p->late && p->wrapper.fatbin == p->late->fatbin;
}

static int needs_late_image(const struct image *p) {
  EACH_MEMBER(p, m) if (m->place == LOWER && uses_variables(m)) return 1;
  return 0;
}

/* The host address by which the runtime knows a library's variable; NULL until it is registered. */
static const void *find_variable(const struct image *p, const struct far_variable *wanted) {
  const struct holding *home = home_of(find_unit(p->members, p->count, wanted->key));
  if (home && IS_FORMAT_2(home->image))
    for (const struct variable *v = home->image->binary->variables; v; v = v->next)
      if (!strcmp(v->name, wanted->name)) return v->host;
  return NULL;
}

static int has_own_member(const struct image *p) {
  EACH_MEMBER(p, m) if (m->place == OWN) return 1;
  return 0;
}

/* Whether each image of the group can register by itself. */
static int can_start_late(struct image *group) {
  EACH_IN(group, p) if (has_own_member(p)) {
    if (!IS_FORMAT_2(p) || !can_host(p) || find_sharing(p, is_held_twice).unit) return 0;
    if (needs_late_image(p) && !p->late) return 0;
    EACH_MEMBER(p, m) if (m->place == LOWER && uses_variables(m)) {
      const struct image *home = home_of(m) ? home_of(m)->image : NULL;
      if (!home || !IS_FORMAT_2(home) || (home->host && !home->binary->variables)) return 0;
    }
  }
  return 1;
}

/* A launch from another binary would not fill the table, so a library that others link waits until it
 * has no choice. */
static int should_start_late(struct image *group) {
  int is_needed = 0, is_preferred = 1;
  if (!can_start_late(group)) return 0;
  EACH_IN(group, p) if (has_own_member(p) && needs_late_image(p)) {
    is_needed = 1;
    is_preferred &= p->late->is_preferred;
  }
  return is_needed && (is_preferred || !cuda_is_unused());
}

static void wrap_late(struct image *p) {
  size_t count = 0;
  p->wrapper = (struct wrapper){WRAPPER_MAGIC, 1, p->late->fatbin, NULL};
  if (!p->late->pieces) return;
  while (p->late->pieces[count]) count++;
  p->wrapper.version = 2;
  p->wrapper.parts = memcpy(allocate(count + 1, sizeof(void *)), p->late->pieces, count * sizeof(void *));
}

static void find_variables(struct image *p) {
  for (struct far_variable *v = p->late->variables; v < p->late->variables + p->late->count; v++) {
    if ((v->host = find_variable(p, v))) continue;
    fprintf(stderr, "Cuweld: %s cannot get to the device variable %s, which is already in use. "
                    "Load it before the first CUDA call.\n", p->binary->name, v->name);
    stop();
  }
}
