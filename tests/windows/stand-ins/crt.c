// Stands in for Microsoft's C runtime: runs constructors, then main. Output goes through msvcrt.dll.
typedef void (*Constructor)(void);
#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(allocate(".CRT$XCA")) static const Constructor first = 0;
__declspec(allocate(".CRT$XCZ")) static const Constructor last = 0;

int _fltused;
int atexit(void (*function)(void)) { return 0; }

void construct(void) {
  for (const Constructor *volatile next = &first; next != &last; ++next)
    if (*next)
      (*next)();
}

int __stdcall _DllMainCRTStartup(void *module, unsigned reason, void *reserved) {
  if (reason == 1)
    construct();
  return 1;
}
