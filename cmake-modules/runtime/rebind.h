/* Keeps a library on the CUDA runtime that it was linked with, where it shares device code with one that
 * is. The loader prefers a copy that was opened for all to see in between, as PyTorch opens its own beside
 * the renamed one in a repaired wheel. Neither runtime would know the other's kernels and variables. */
#include <sys/mman.h>
#include <unistd.h>

static int find_own_object(struct dl_phdr_info *object, size_t size, void *own) {
  if (!is_mapped(object, &self, sizeof self, PF_W)) return 0;
  memcpy(own, object, offsetof(struct dl_phdr_info, dlpi_adds));
  return 1;
}

static const ElfW(Phdr) *segment_of(const struct dl_phdr_info *object, unsigned type) {
  for (int i = 0; i < object->dlpi_phnum; i++) if (object->dlpi_phdr[i].p_type == type) return &object->dlpi_phdr[i];
  return NULL;
}

/* The loader has replaced the addresses among these with their places in memory. */
static uintptr_t dynamic_value(const struct dl_phdr_info *object, int tag) {
  const ElfW(Dyn) *entry = (const ElfW(Dyn) *)(object->dlpi_addr + segment_of(object, PT_DYNAMIC)->p_vaddr);
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) entry++;
  return entry->d_un.d_val;
}

/* Sets the access to the pages that the loader made read-only after binding. */
static int protect_bindings(const struct dl_phdr_info *object, int access) {
  const ElfW(Phdr) *sealed = segment_of(object, PT_GNU_RELRO);
  if (!sealed) return 0;
  uintptr_t start = object->dlpi_addr + sealed->p_vaddr, pages = -(uintptr_t)sysconf(_SC_PAGESIZE);
  return mprotect((void *)(start & pages), ((start + sealed->p_memsz) & pages) - (start & pages), access);
}

static void rebind(const struct dl_phdr_info *object, int table_tag, int size_tag, void *runtime) {
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)dynamic_value(object, DT_SYMTAB);
  const char *names = (const char *)dynamic_value(object, DT_STRTAB);
  const ElfW(Rela) *table = (const ElfW(Rela) *)dynamic_value(object, table_tag);
  for (size_t i = dynamic_value(object, size_tag) / sizeof *table; i--;) {
    const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(table[i].r_info)];
    if (symbol->st_shndx != SHN_UNDEF || !strstr(names + symbol->st_name, "cuda")) continue;
    char *function = dlsym(runtime, names + symbol->st_name);
    if (function) *(char **)(object->dlpi_addr + table[i].r_offset) = function + table[i].r_addend;
  }
}

static void *other_runtime_of_a_holder(void) {
  for (struct image *p = self.images; p < self.images + self.count; p++) EACH_MEMBER(p, m) EACH_HOLDING(m->key, h) {
    if (h->image->binary->runtime && h->image->binary->runtime != self.runtime) return (void *)h->image->binary->runtime;
  }
  return NULL;
}

static void keep_linked_runtime(void) {
  void *theirs = self.runtime ? other_runtime_of_a_holder() : NULL;
  void *own = theirs ? library_of(&self, 0) : NULL;
  if (!own) return;
  struct dl_phdr_info object;
  dl_iterate_phdr(find_own_object, &object);
  if (dlsym(own, "__cudaRegisterFatBinary") == theirs && dynamic_value(&object, DT_SYMTAB) >= object.dlpi_addr &&
      !protect_bindings(&object, PROT_READ | PROT_WRITE)) {
    void *runtime = library_of(theirs, 0);
    rebind(&object, DT_RELA, DT_RELASZ, runtime);
    rebind(&object, DT_JMPREL, DT_PLTRELSZ, runtime);
    protect_bindings(&object, PROT_READ);
  }
  dlclose(own);
  dlerror();
}
