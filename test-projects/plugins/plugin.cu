#include "../common/expect.h"
#include "registry.h"

__device__ int oblong(int side);
__device__ int add_to_tally(int amount);

__global__ void KERNEL(int *cell) {
  __shared__ volatile int side;
  side = SIDE;
  *cell = oblong(side);
#ifdef USE_TALLY
  *cell += add_to_tally(1) - 3; // nothing, if the tally is this plugin's own
#endif
}

static const bool registered = (entries().push_back([] { return launch(KERNEL); }), true);
