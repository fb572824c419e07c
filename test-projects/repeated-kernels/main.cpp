#include <cstdio>

int first(), second(), third();

int main() {
  const int sums[] = {third(), first(), second()};
  std::printf("sums: %d %d %d\n", sums[1], sums[2], sums[0]);
}
