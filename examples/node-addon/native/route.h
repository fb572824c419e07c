#pragma once
#include <cstddef>

// The length, in the current unit, of the route through points given as x, y in metres.
double route_length(const double* coordinates, std::size_t points);
