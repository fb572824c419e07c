import { type ProjectFiles, range } from "../scratch.ts";
import { KERNEL_STATEMENT } from "./sources.ts";

/** A library `gpu` of these sources, whose `run()` the program `app0` calls. If shared, it is sealed. */
function project(sources: ProjectFiles, withCuweld: boolean): ProjectFiles {
  const prefix = withCuweld ? "cuweld_" : "";
  const lines = [
    "cmake_minimum_required(VERSION 3.25)",
    "project(large LANGUAGES CXX CUDA)",
    withCuweld ? "find_package(cuweld REQUIRED)" : "",
    `${prefix}add_library(gpu ${Object.keys(sources).join(" ")})`,
    "set_property(TARGET gpu PROPERTY CUWELD_SEALED ON)",
    `${prefix}add_executable(app0 main.cu)`,
    "target_link_libraries(app0 PRIVATE gpu)",
  ];
  return {
    ...sources,
    "main.cu": "void run();\nint main() { run(); }\n",
    "CMakeLists.txt": `${lines.join("\n")}\n`,
  };
}

const lines = (count: number, line: (index: number) => string): string =>
  `${range(count).map(line).join("\n")}\n`;

const launched = (statements: string): string =>
  `__global__ void kernel() {\n${statements}}\nvoid run() { kernel<<<1, 1>>>(); }\n`;

const variables = (count: number): ProjectFiles => ({
  "variables.cu":
    lines(count, (i) => `__device__ int variable${i};`) +
    launched(lines(count, (i) => `  variable${i} += ${i};`)),
});

/** Each file has a kernel, and calls into the file of half its number on the device. */
function units(count: number): ProjectFiles {
  const unit = (i: number): string => `
__device__ int step${i >> 1}(int);
__device__ int step${i}(int x) { return ${i ? `step${i >> 1}(x) * 3 + ${i}` : "x"}; }
__global__ void kernel${i}(int *x) { *x = step${i}(*x); }
void run${i}() { kernel${i}<<<1, 1>>>(nullptr); }
`;
  return {
    ...Object.fromEntries(range(count).map((i) => [`unit${i}.cu`, unit(i)])),
    "run.cpp": `${lines(count, (i) => `void run${i}();`)}void run() {\n${lines(count, (i) => `  run${i}();`)}}\n`,
  };
}

/** Host functions with names as long as templates make them, a thousand to a file. */
function symbols(count: number): ProjectFiles {
  const stem = "a_rather_long_name_".repeat(10);
  const file = (number: number): string =>
    lines(1000, (i) => `int ${stem}${number}_${i}(int x) { return x + ${i}; }`);
  return {
    ...Object.fromEntries(range(Math.ceil(count / 1000)).map((i) => [`host${i}.cpp`, file(i)])),
    "kernel.cu": `__device__ int counter;\n${launched("  ++counter;\n")}`,
  };
}

/** One file of kernels that each take a second or so to compile. */
function kernels(count: number): ProjectFiles {
  const kernel = (i: number): string => `__global__ void kernel${i}(unsigned *values) {
  unsigned x = values[threadIdx.x];
  ${KERNEL_STATEMENT}
  sort<${8 + (i % 12)}, ${i}>(values, x);
}`;
  return {
    "lib0.cu": `#include <cub/block/block_radix_sort.cuh>
template <int items, int salt> __device__ void sort(unsigned *values, unsigned x) {
  using Sort = cub::BlockRadixSort<unsigned, 128, items, unsigned>;
  __shared__ typename Sort::TempStorage storage;
  unsigned keys[items], payload[items];
  for (int i = 0; i < items; ++i) keys[i] = values[threadIdx.x * items + i], payload[i] = x * salt + i;
  Sort(storage).Sort(keys, payload);
  for (int i = 0; i < items; ++i) values[threadIdx.x * items + i] = keys[i] ^ payload[i];
}
${lines(count, kernel)}void run() {\n${lines(count, (i) => `  kernel${i}<<<1, 128>>>(nullptr);`)}}\n`,
  };
}

/** Each file has a kernel of its own, and sorts and sums with the same ones of CUB. */
function sorters(count: number): ProjectFiles {
  const file = (i: number): string => `#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
__global__ void kernel${i}(unsigned *values) {
  unsigned x = threadIdx.x * ${2 * i + 1};
  ${KERNEL_STATEMENT}
  values[threadIdx.x] = x;
}
void run${i}(unsigned *values, void *scratch, size_t bytes) {
  kernel${i}<<<1, 256>>>(values);
  cub::DeviceRadixSort::SortKeys(scratch, bytes, values, values + 256, 256);
  cub::DeviceReduce::Sum(scratch, bytes, values + 256, values, 256);
}
`;
  const declarations = lines(count, (i) => `void run${i}(unsigned *, void *, unsigned long);`);
  return {
    ...Object.fromEntries(range(count).map((i) => [`lib${i}.cu`, file(i)])),
    "run.cpp": `${declarations}void run() {\n${lines(count, (i) => `  run${i}(0, 0, 0);`)}}\n`,
  };
}

const LARGE_INPUTS = { sorters, kernels, variables, units, symbols };
export type LargeInput = keyof typeof LARGE_INPUTS;

/** A project that is large in one way alone. */
export const largeInputFiles = (
  kind: LargeInput,
  count: number,
  withCuweld: boolean,
): ProjectFiles => project(LARGE_INPUTS[kind](count), withCuweld);
