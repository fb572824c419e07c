int answer();

int ask_gpu() { return answer(); }
