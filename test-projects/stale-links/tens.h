constexpr int tens = 1;
