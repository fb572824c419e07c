#include "../common/expect.h"

void report(int answer) { expect("answer", answer, 42); }
