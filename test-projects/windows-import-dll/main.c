#include <windows.h>

#include <shlwapi.h>
#include <stdio.h>

int main(void) {
  const int answer = StrToIntA("42");
  printf("answer: %d\n", answer);
  return answer != 42;
}
