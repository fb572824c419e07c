int log_level() { return 1; }
