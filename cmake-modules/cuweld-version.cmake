set(cuweld_VERSION 0.1.0)
