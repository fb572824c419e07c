#pragma once

__device__ int filter_gain = 6;
