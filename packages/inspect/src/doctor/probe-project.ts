import { writeFile } from "node:fs/promises";
import { join } from "node:path";

/** A kernel that calls into another library, linked each way. */
const FILES: Record<string, string> = {
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX CUDA)
file(WRITE "\${CMAKE_BINARY_DIR}/found.txt"
  "\${CMAKE_CUDA_COMPILER}
\${CMAKE_CUDA_COMPILER_ID} \${CMAKE_CUDA_COMPILER_VERSION}
\${CMAKE_CXX_COMPILER} (\${CMAKE_CXX_COMPILER_ID} \${CMAKE_CXX_COMPILER_VERSION})
\${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT} (\${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION})")
foreach(name plain-rdc plain-lto)
  add_library(\${name}-part STATIC part.cu)
  add_executable(\${name} main.cu)
  target_link_libraries(\${name} PRIVATE \${name}-part)
  set_target_properties(\${name} \${name}-part PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
endforeach()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  set_target_properties(plain-lto plain-lto-part PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
endif()
if(cuweld_DIR)
  find_package(cuweld REQUIRED)
  foreach(name cuweld-rdc cuweld-lto)
    cuweld_add_library(\${name}-part SHARED part.cu)
    cuweld_add_executable(\${name} main.cu)
    target_link_libraries(\${name} PRIVATE \${name}-part)
  endforeach()
  set_target_properties(cuweld-rdc cuweld-rdc-part PROPERTIES CUWELD_DEVICE_LTO OFF)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    set_target_properties(cuweld-lto cuweld-lto-part PROPERTIES CUWELD_DEVICE_LTO ON)
  endif()
endif()
`,
  "part.cu": "__device__ int twice(int x) { return 2 * x; }\n",
  "main.cu": `extern "C" int puts(const char *);
__device__ int twice(int);
__device__ int result;
__global__ void probe() { result = twice(21); }
int main() {
  int value = 0;
  probe<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&value, result, sizeof value);
  puts(status == cudaSuccess ? "the kernel computed a wrong value" : cudaGetErrorString(status));
  return value == 42 ? 0 : 1;
}
`,
};

export async function writeProbeProject(folder: string): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) await writeFile(join(folder, name), text);
}
