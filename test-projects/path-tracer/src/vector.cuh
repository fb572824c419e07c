#pragma once

// A point, a direction or a colour.
struct Vector {
  float x, y, z;

  __device__ Vector operator+(Vector other) const;
  __device__ Vector operator-(Vector other) const;
  __device__ Vector operator*(float factor) const;
  __device__ Vector tinted(Vector colour) const;
  __device__ float dot(Vector other) const;
  __device__ Vector cross(Vector other) const;
  __device__ Vector unit() const;
  __device__ Vector mirrored(Vector normal) const;
};

// The direction has length 1.
struct Ray {
  Vector origin, direction;

  __device__ Vector at(float distance) const;
};
