#include <cstdio>

int host_digits();
int from_gpu();
int (*extra)() = nullptr;

int main() { std::printf("digits: %d\n", host_digits() + from_gpu() + (extra ? extra() : 0)); }
