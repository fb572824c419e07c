#include "../common/expect.h"

int seven();
int answer();

int main() {
  expect("whole-program kernel", seven(), 7);
  expect("answer", answer(), 42);
}
