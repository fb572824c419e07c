int codec_version();

extern "C" int plugin_version() { return codec_version(); }
