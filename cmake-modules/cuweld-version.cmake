# `npm run release:version` writes the version. Versions of one series can stand in for each other:
# the series is the major version, or 0.<minor> before 1.0.
set(cuweld_VERSION 0.2.0)
string(REGEX MATCH "^0\\.[0-9]+|^[0-9]+" _cuweld_series "${cuweld_VERSION}")
