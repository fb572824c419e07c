// The little of Microsoft's <stdio.h> that the tests and CMake's own probes use.
#pragma once
#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *format, ...);
#ifdef __cplusplus
}
#endif
