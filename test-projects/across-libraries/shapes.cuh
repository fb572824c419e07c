#pragma once
#include <new>

#include "../common/expect.h"

struct Shape {
  __device__ virtual int area() const;
};

extern __constant__ int side;
extern __device__ int areas_measured;
extern __device__ const Shape *current;
extern __device__ int (*formula)(int);

__global__ void make_square(int *cell);
__global__ void measure(int *cell);

// Instantiated in both the library and the program.
template <int Amount> __global__ void count(int *cell) { *cell = areas_measured += Amount; }
int count_in_library();
