#include "../common/expect.h"

int answer();
int (*extra)() = nullptr;

int main() {
  expect("extras registered", extra != nullptr, true);
  expect("extra", extra(), 12);
  expect("answer", answer(), 42);
}
