// A reference to a global variable is what a shared library cannot take without -fPIC.
int initial_level = 5;

int read_initial_level() { return initial_level; }
