#include "../../common/expect.h"
#include "camera.cuh"
#include "render.h"
#include "scene.cuh"

constexpr int samples = 64;
constexpr int timed_runs = 10;

static __device__ unsigned char to_byte(float light) {
  return static_cast<unsigned char>(255.0f * sqrtf(fminf(light, 1.0f)) + 0.5f);
}

__global__ void render_pixels(unsigned char *rgb) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= Image::width || row >= Image::height) return;
  const int pixel = row * Image::width + column;
  const Camera camera({0.0f, 2.4f, 8.5f}, {0.0f, 0.7f, 0.5f}, Image::width, Image::height);
  Vector sum{0, 0, 0};
  for (int sample = 0; sample < samples; ++sample) {
    Random random(pixel * samples + sample);
    sum = sum + trace(camera.ray_through(column, row, random), random);
  }
  const Vector light = sum * (1.0f / samples);
  rgb[3 * pixel] = to_byte(light.x);
  rgb[3 * pixel + 1] = to_byte(light.y);
  rgb[3 * pixel + 2] = to_byte(light.z);
}

float render(Image &image) {
  unsigned char *rgb = nullptr;
  cudaEvent_t start, stop;
  must(cudaMalloc(&rgb, image.rgb.size()));
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&stop));
  const dim3 block(16, 8), grid((Image::width + 15) / 16, (Image::height + 7) / 8);
  float best = 0;
  for (int run = 0; run < timed_runs; ++run) {
    float elapsed = 0;
    must(cudaEventRecord(start));
    render_pixels<<<grid, block>>>(rgb);
    must(cudaGetLastError());
    must(cudaEventRecord(stop));
    must(cudaEventSynchronize(stop));
    must(cudaEventElapsedTime(&elapsed, start, stop));
    if (run == 0 || elapsed < best) best = elapsed;
  }
  must(cudaMemcpy(image.rgb.data(), rgb, image.rgb.size(), cudaMemcpyDeviceToHost));
  must(cudaEventDestroy(start));
  must(cudaEventDestroy(stop));
  must(cudaFree(rgb));
  return best;
}
