#if !USE_CUDA
int answer() { return 6 * 7; }
#endif
