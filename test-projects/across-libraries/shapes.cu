#include "shapes.cuh"

struct Square : Shape {
  __device__ int area() const override { return side * side; }
};

static __device__ int cube(int value) { return value * value * value; }

__constant__ int side;
__device__ int areas_measured;
__device__ const Shape *current;
__device__ int (*formula)(int) = cube;

__device__ int Shape::area() const { return 1; }

__global__ void make_square(int *cell) {
  current = new Square;
  *cell = side;
}

__global__ void measure(int *cell) {
  ++areas_measured;
  *cell = current->area();
}

int count_in_library() { return launch(count<10>); }
