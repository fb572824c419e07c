#include <tally.h>

#include "../../common/expect.h"

int main() { expect("answer", add_on_gpu(40), 42); }
