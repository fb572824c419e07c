#include "../../common/expect.h"
#include "../../common/open.h"

int main(int, char **arguments) {
  expect("answer", open_function<int(int)>(arguments[1], "add_on_gpu")(40), 42);
}
