#include "../common/expect.h"

#ifdef __CUDACC_RDC__
#error "expected whole-program compilation, got relocatable device code"
#endif

__global__ void store_seven(int *cell) { *cell = 7; }

int seven() { return launch(store_seven); }
