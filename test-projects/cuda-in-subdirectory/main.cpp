#include "../common/expect.h"

int ask_gpu();

int main() { expect("answer", ask_gpu(), 42); }
