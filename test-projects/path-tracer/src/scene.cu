#include "scene.cuh"

constexpr int sphere_count = 12;
constexpr int most_bounces = 10;
constexpr float clearance = 0.002f;

__constant__ Sphere spheres[sphere_count] = {
    {{0.0f, -100.0f, 0.0f}, 100.0f, {Material::matte, {0.55f, 0.55f, 0.5f}}},
    {{0.0f, 1.0f, 0.0f}, 1.0f, {Material::glass, {0.97f, 1.0f, 0.98f}}},
    {{-2.2f, 0.97f, -0.6f}, 1.0f, {Material::matte, {0.8f, 0.2f, 0.1f}}},
    {{2.2f, 0.97f, -0.6f}, 1.0f, {Material::metal, {0.9f, 0.75f, 0.4f}}},
    {{-2.7f, 0.25f, 1.6f}, 0.3f, {Material::metal, {0.85f, 0.85f, 0.9f}}},
    {{-1.6f, 0.26f, 2.2f}, 0.3f, {Material::matte, {0.1f, 0.3f, 0.8f}}},
    {{-0.5f, 0.26f, 2.6f}, 0.3f, {Material::glass, {1.0f, 0.7f, 0.7f}}},
    {{0.6f, 0.26f, 2.6f}, 0.3f, {Material::matte, {0.45f, 0.7f, 0.05f}}},
    {{1.7f, 0.26f, 2.2f}, 0.3f, {Material::metal, {0.9f, 0.5f, 0.35f}}},
    {{2.8f, 0.25f, 1.6f}, 0.3f, {Material::matte, {0.5f, 0.15f, 0.6f}}},
    {{-1.6f, 0.5f, -4.0f}, 0.6f, {Material::matte, {0.9f, 0.7f, 0.1f}}},
    {{1.6f, 0.5f, -4.0f}, 0.6f, {Material::matte, {0.05f, 0.55f, 0.55f}}},
};

__device__ float Sphere::distance(Ray ray) const {
  const Vector to_centre = centre - ray.origin;
  const float along = to_centre.dot(ray.direction);
  const float depth_squared = radius * radius - to_centre.dot(to_centre) + along * along;
  if (depth_squared < 0.0f) return 0.0f;
  const float depth = sqrtf(depth_squared);
  return along - depth > clearance ? along - depth : along + depth;
}

static __device__ Vector sky(Vector direction) {
  const float height = fmaxf(direction.y, 0.0f);
  return Vector{1.0f, 0.93f, 0.85f} * (1.0f - height) + Vector{0.4f, 0.6f, 1.0f} * height;
}

__device__ Vector trace(Ray ray, Random &random) {
  Vector filter{1, 1, 1};
  for (int bounce = 0; bounce < most_bounces; ++bounce) {
    const Sphere *hit = nullptr;
    float nearest = 1e30f;
    for (const Sphere &sphere : spheres) {
      const float distance = sphere.distance(ray);
      if (distance > clearance && distance < nearest) {
        nearest = distance;
        hit = &sphere;
      }
    }
    if (!hit) return sky(ray.direction).tinted(filter);
    const Vector point = ray.at(nearest);
    ray = {point, hit->material.bounce(ray.direction, (point - hit->centre).unit(), random)};
    filter = filter.tinted(hit->material.colour);
  }
  return {0, 0, 0};
}
