// Stands in for the CUDA runtime. It has no GPU: it prints each launch, with the kernel's registered
// name, the size of the fatbin that holds it, and its first argument.
#include <cuda_runtime.h>
#include <stdio.h>

struct Fatbin {
  unsigned magic, version;
  unsigned long long size;
};
struct Wrapper {
  unsigned magic, version;
  const Fatbin *fatbin;
};
struct Kernel {
  const void *stub;
  const char *name;
  const Fatbin *fatbin;
};
static Kernel kernels[8];
static int count;

extern "C" {
const Fatbin *__cudaRegisterFatBinary(const Wrapper *wrapper) { return wrapper->fatbin; }
void __cudaRegisterFatBinaryEnd(void *) {}
void __cudaUnregisterFatBinary(void *) {}
void __cudaRegisterVar() {}
void __cudaRegisterFunction(const Fatbin *fatbin, const void *stub, const char *name) {
  if (fatbin->magic == 0xba55ed50)
    kernels[count++] = {stub, name, fatbin};
}
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t, void *) { return 0; }
unsigned __cudaPopCallConfiguration() { return 0; }

cudaError_t cudaLaunchKernel(const void *stub, dim3, dim3, void **arguments, size_t, void *) {
  for (int i = 0; i < count; ++i)
    if (kernels[i].stub == stub)
      printf("launch %s(%d) from %u bytes\n", kernels[i].name, *static_cast<int *>(arguments[0]),
             static_cast<unsigned>(kernels[i].fatbin->size));
  return cudaErrorNoDevice;
}
cudaError_t cudaGetDeviceCount(int *) { return cudaErrorNoDevice; }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int) { return cudaErrorNoDevice; }
}
