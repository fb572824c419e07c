#include "vector.cuh"

__device__ Vector Vector::operator+(Vector other) const {
  return {x + other.x, y + other.y, z + other.z};
}

__device__ Vector Vector::operator-(Vector other) const { return *this + other * -1.0f; }

__device__ Vector Vector::operator*(float factor) const { return tinted({factor, factor, factor}); }

__device__ Vector Vector::tinted(Vector colour) const {
  return {x * colour.x, y * colour.y, z * colour.z};
}

__device__ float Vector::dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }

__device__ Vector Vector::cross(Vector other) const {
  return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
}

__device__ Vector Vector::unit() const { return *this * rsqrtf(dot(*this)); }

__device__ Vector Vector::mirrored(Vector normal) const {
  return *this - normal * (2.0f * dot(normal));
}

__device__ Vector Ray::at(float distance) const { return origin + direction * distance; }
