#pragma once
#include "material.cuh"

struct Sphere {
  Vector centre;
  float radius;
  Material material;

  // How far along the ray the surface is; not positive if the ray misses.
  __device__ float distance(Ray ray) const;
};

// The light that arrives along one random path.
__device__ Vector trace(Ray ray, Random &random);
