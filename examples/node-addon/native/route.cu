#include <memory>
#include <numeric>
#include <vector>

#include "check.h"
#include "route.h"
#include "units.h"

__global__ void measure_legs(const double2* points, std::size_t count, double* legs) {
  std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  legs[i] = to_units(hypot(points[i + 1].x - points[i].x, points[i + 1].y - points[i].y));
}

template <class T>
static auto allocate(std::size_t count) {
  T* memory;
  check(cudaMalloc(&memory, count * sizeof(T)));
  return std::unique_ptr<T, cudaError_t (*)(void*)>(memory, cudaFree);
}

double route_length(const double* coordinates, std::size_t points) {
  if (points < 2) return 0;
  std::vector<double> legs(points - 1);
  auto input = allocate<double2>(points);
  auto output = allocate<double>(legs.size());
  check(cudaMemcpy(input.get(), coordinates, points * sizeof(double2), cudaMemcpyDefault));
  measure_legs<<<(legs.size() + 255) / 256, 256>>>(input.get(), legs.size(), output.get());
  check(cudaGetLastError());
  check(cudaMemcpy(legs.data(), output.get(), legs.size() * sizeof(double), cudaMemcpyDefault));
  return std::accumulate(legs.begin(), legs.end(), 0.0);
}
