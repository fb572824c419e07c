#include "../common/expect.h"

int FIRST();

int main() { expect("links", FIRST(), LENGTH); }
