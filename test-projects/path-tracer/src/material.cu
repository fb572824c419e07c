#include "material.cuh"

// Snell's law, with Schlick's estimate of how much is reflected instead.
static __device__ Vector through_glass(Vector incoming, Vector normal, Random &random) {
  const bool entering = incoming.dot(normal) < 0.0f;
  const Vector facing = entering ? normal : normal * -1.0f;
  const float ratio = entering ? 1.0f / 1.5f : 1.5f;
  const float cos_in = -incoming.dot(facing);
  const float cos_out_squared = 1.0f - ratio * ratio * (1.0f - cos_in * cos_in);
  const float slant = 1.0f - cos_in;
  const float reflected = 0.04f + 0.96f * slant * slant * slant * slant * slant;
  if (cos_out_squared < 0.0f || random.fraction() < reflected) return incoming.mirrored(facing);
  return incoming * ratio + facing * (ratio * cos_in - sqrtf(cos_out_squared));
}

__device__ Vector Material::bounce(Vector incoming, Vector normal, Random &random) const {
  if (kind == glass) return through_glass(incoming, normal, random).unit();
  if (kind == metal) return (incoming.mirrored(normal) + random.direction() * 0.05f).unit();
  return (normal + random.direction() * 0.999f).unit();
}
