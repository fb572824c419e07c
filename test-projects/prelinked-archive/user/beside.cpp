#include "../../common/expect.h"

int add_left(int amount);
int answer();

int main() {
  expect("the vendor's tally", add_left(15), 17);
  expect("answer", answer(), 42);
}
