#pragma once
#include <vector>

struct Image {
  static constexpr int width = 960, height = 540;
  std::vector<unsigned char> rgb = std::vector<unsigned char>(3 * width * height);
};

// Fills the image and returns the kernel's best time in milliseconds. Exits with 77 if there is no GPU.
float render(Image &image);
