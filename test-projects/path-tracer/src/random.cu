#include "random.cuh"

static __device__ unsigned scramble(unsigned bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

__device__ Random::Random(unsigned seed) : state(scramble(seed)) {}

__device__ float Random::fraction() {
  state += 0x9e3779b9u;
  return float(scramble(state) >> 8) / float(1 << 24);
}

__device__ Vector Random::direction() {
  const float height = 2.0f * fraction() - 1.0f;
  const float radius = sqrtf(1.0f - height * height);
  const float angle = 6.2831853f * fraction();
  return {radius * cosf(angle), height, radius * sinf(angle)};
}
