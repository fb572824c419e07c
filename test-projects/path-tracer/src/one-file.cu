// All the device code as one translation unit: the speed that the libraries have to match.
#include "camera.cu"
#include "material.cu"
#include "random.cu"
#include "render.cu"
#include "scene.cu"
#include "vector.cu"
