#include "shapes.cuh"

struct Strip : Shape {
  __device__ int area() const override { return side + Shape::area(); }
};

__global__ void measure_then_replace(int *cell) {
  *cell = current->area();
  current = new Strip;
}

__global__ void apply_formula(int *cell) { *cell = formula(side); }

int main() {
  const int five = 5;
  must(cudaMemcpyToSymbol(side, &five, sizeof five));
  expect("constant, written by the program", launch(make_square), 5);
  expect("the library's object, called by the program", launch(measure_then_replace), 25);
  expect("the program's object, called by the library", launch(measure), 6);
  expect("function pointer", launch(apply_formula), 125);
  expect("template kernel in the library", count_in_library(), 11);
  expect("template kernel in the program", launch(count<10>), 21);
  int measured = 0;
  must(cudaMemcpyFromSymbol(&measured, areas_measured, sizeof measured));
  expect("variable, read by the program", measured, 21);
}
