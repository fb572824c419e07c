#pragma once
#include "random.cuh"

struct Material {
  enum Kind { matte, metal, glass } kind;
  Vector colour;

  // Where light goes after it meets a surface with this outward normal.
  __device__ Vector bounce(Vector incoming, Vector normal, Random &random) const;
};
