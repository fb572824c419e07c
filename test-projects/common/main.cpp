#include "expect.h"

int answer();

int main() { expect("answer", answer(), 42); }
