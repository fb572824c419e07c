#include "../common/expect.h"
#include "../common/open.h"

// With a third argument, uses the first library before it opens the second.
int main(int count, char **arguments) {
  auto left = open_function<int(int)>(arguments[1], "_Z8add_lefti");
  if (count > 3) left(0);
  auto right = open_function<int(int)>(arguments[2], "_Z9add_righti");
  expect("tally after the left library", left(15), 17);
  expect("answer", right(25), 42);
}
