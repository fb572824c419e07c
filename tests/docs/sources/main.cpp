#include "expect.h"

int picture();

int main() { expect("picture", picture(), 42); }
