#include "expect.h"

int add_left(int amount);
int add_right(int amount);

int main() {
  expect("tally after the left library", add_left(15), 17);
  expect("answer", add_right(25), 42);
}
