#pragma once

// The C runtime that this file is compiled for, spelt as cl's option.
#if defined(_DLL) && defined(_DEBUG)
#define RUNTIME "MDd"
#elif defined(_DLL)
#define RUNTIME "MD"
#elif defined(_DEBUG)
#define RUNTIME "MTd"
#else
#define RUNTIME "MT"
#endif

struct Answer {
  int error;
  int value;
  const char *runtime;
};

Answer twice(int x);
Answer square(int x);
Answer negate(int x);
