void **probe_register(void *wrapper, const char *runtime);
void probe_kernel(void **handle, const char *name, const char *runtime);
void probe_end(void **handle, const char *runtime);
void probe_unregister(void **handle, const char *runtime);

void probe_use(void);
void probe_show(void);
extern int probe_allocations_left; /* -1: any number */
extern int probe_races;            /* a thread initialises the driver when an image is unregistered */
extern long probe_blocks;          /* run so far by code built with -fsanitize-coverage=trace-pc */
extern int probe_captures;         /* whether a stream is being captured */
extern int probe_context;          /* the current one; 0: none */
