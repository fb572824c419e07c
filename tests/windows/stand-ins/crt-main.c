void construct(void);
int main(int count, char **arguments);
__declspec(dllimport) void exit(int status);

void mainCRTStartup(void) {
  construct();
  exit(main(0, 0));
}
