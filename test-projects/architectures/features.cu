__device__ int has_hopper_features() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  return 1;
#else
  return 0;
#endif
}

__device__ int library_architecture() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}
