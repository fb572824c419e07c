#pragma once
#include "random.cuh"

// A thin lens, focused on its target.
class Camera {
public:
  __device__ Camera(Vector eye, Vector target, int width, int height);
  __device__ float get_aspect_ratio() const;
  __device__ Ray ray_through(int column, int row, Random &random) const;

private:
  Vector eye, to_target, right, up;
  int width, height;
};
