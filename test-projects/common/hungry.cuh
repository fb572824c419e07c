#pragma once

// Wants more than 32 registers, since no load can be dropped or moved. Returns 64 * *cell.
static __device__ __forceinline__ int use_many_registers(volatile int *cell) {
  int held[64];
#pragma unroll
  for (int i = 0; i < 64; ++i) held[i] = *cell;
#pragma unroll 1
  for (int round = *cell; round > 1; --round) {
#pragma unroll
    for (int i = 0; i < 64; ++i) held[i] ^= held[63 - i] * held[(i + 1) % 64];
  }
  int total = 0;
#pragma unroll
  for (int value : held) total += value;
  return total;
}
