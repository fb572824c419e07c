#include "camera.cuh"

__device__ Camera::Camera(Vector eye, Vector target, int width, int height)
    : eye(eye), to_target(target - eye), right(to_target.cross({0, 1, 0}).unit()),
      up(right.cross(to_target).unit()), width(width), height(height) {}

__device__ float Camera::get_aspect_ratio() const { return float(width) / float(height); }

__device__ Ray Camera::ray_through(int column, int row, Random &random) const {
  const float view_height = 0.5f * sqrtf(to_target.dot(to_target));
  const float across = ((column + random.fraction()) / width - 0.5f) * get_aspect_ratio();
  const float above = 0.5f - (row + random.fraction()) / height;
  const Vector on_lens = random.direction() * 0.05f;
  const Vector offset = right * on_lens.x + up * on_lens.y;
  return {eye + offset, (to_target + (right * across + up * above) * view_height - offset).unit()};
}
