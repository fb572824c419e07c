#include "../common/expect.h"

int answer();
int whole();
int parts();

int main() {
  expect("without RDC", whole(), 7);
  expect("linked by hand", parts(), 9);
  expect("answer", answer(), 42);
}
