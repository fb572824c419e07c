// Usage: render [image.ppm]
#include "../../common/expect.h"
#include "render.h"
#include <fstream>

// The channel (0 red, 1 green, 2 blue) that is brightest in a pixel.
static int strongest_channel(const Image &image, int column, int row) {
  const unsigned char *pixel = &image.rgb[3 * (row * Image::width + column)];
  const int red_or_green = pixel[1] > pixel[0] ? 1 : 0;
  return pixel[2] > pixel[red_or_green] ? 2 : red_or_green;
}

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : "image.ppm";
  Image image;
  std::printf("kernel time: %.4f ms\n", render(image));
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << Image::width << ' ' << Image::height << "\n255\n";
  file.write(reinterpret_cast<const char *>(image.rgb.data()), image.rgb.size());
  if (!file.flush()) {
    std::perror(path);
    return 1;
  }
  std::printf("wrote %s\n", path);
  expect("strongest channel of the red ball", strongest_channel(image, 220, 210), 0);
  expect("strongest channel of the green ball", strongest_channel(image, 585, 410), 1);
  expect("strongest channel of the blue ball", strongest_channel(image, 215, 395), 2);
}
