void register_codec();

static struct Registration {
  Registration() { register_codec(); }
} registration;

int codec_version() { return 3; }
