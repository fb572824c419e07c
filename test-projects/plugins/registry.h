#pragma once
#include <vector>

// Everything that has registered itself, in order.
std::vector<int (*)()> &entries();
