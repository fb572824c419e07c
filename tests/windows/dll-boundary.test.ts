// What the configure makes of device code in a program and a DLL. Nothing is compiled.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attempt, configureArguments, need, scratchFolders } from "./tools.ts";

const scratch = scratchFolders();
const [source, build] = [scratch(), scratch()];

interface Sources {
  /** Included by the three others. */
  header?: string;
  dll?: string;
  app?: string;
  /** A static library that both link. */
  archive?: string;
  cmake?: string;
}
const kernel = (body: string): string => `__global__ void k(int *p) { ${body} }`;
const f = { header: "__device__ int f(int);", dll: "__device__ int f(int x) { return x; }" };
const call = kernel("*p = f(1);");
const both = { header: "__host__ __device__ int f(int);", dll: `__host__ ${f.dll}` };
const crossing = /app uses f\(\) in .*app\.cu, but its device code is in dll/;

test.for<[string, Sources, RegExp | undefined]>([
  ["a call", { ...f, app: call }, crossing],
  ["a call to a host and device function", { ...both, app: call }, crossing],
  [
    "a call through macros, in a file saved by Windows",
    {
      header:
        "\ufeff#ifndef H\r\n#define HD __host__ \\\r\n __device__\r\n__declspec(dllimport) HD int f(int a[2]);\r\n#endif\r\n",
      dll: "namespace {}\r\nHD int\r\nf(int a[2])\r\n{ return 1; }\r\n",
      app: `// don't "\r\nconst char *url = "a://b\\"";\r\n${call}`,
    },
    crossing,
  ],
  [
    "a method",
    {
      header: "struct Ray { __device__ int size() const; };",
      dll: "__device__ int Ray::size() const { return 1; }",
      app: kernel("Ray r; *p = r.size();"),
    },
    /app uses Ray::size\(\)/,
  ],
  [
    "a variable that host code names",
    {
      header: "extern __constant__ float gains[4];",
      dll: "__constant__ float gains[4] = {1, 2};",
      app: "void set(float *v) { cudaMemcpyToSymbol(gains, v, 16); }",
    },
    /app uses gains in/,
  ],
  [
    "an archive's variable",
    { archive: "static __device__ int n;" },
    /n of archive would exist twice/,
  ],
  [
    "a header's variable",
    { header: "inline __device__ int n = 1;" },
    /n of .*api\.h would exist twice/,
  ],
  [
    "a copy that is intended",
    {
      archive: "__device__ int n;",
      cmake: "set_property(TARGET dll PROPERTY CUWELD_PRIVATE_DEVICE_VARIABLES n)",
    },
    undefined,
  ],
  [
    "an archive of functions and constants",
    { header: f.header, archive: `${f.dll} __device__ const int n = 1;`, app: call },
    undefined,
  ],
  ["a declaration alone", { ...f, app: kernel("*p = 1;") }, undefined],
  ["a host call", { ...both, app: `${kernel("")} int main() { return f(1); }` }, undefined],
  ["a function of the program's own", { ...f, app: `${f.dll} ${call}` }, undefined],
  ["a method of the same name", { ...f, app: kernel("Other o; o.f(1); int f = 1;") }, undefined],
  [
    "a call in a comment or an #if",
    { ...f, app: `/* ${call} */\n#ifndef _WIN32\n${call}\n#endif` },
    undefined,
  ],
  [
    "a call with the check off",
    { ...f, app: call, cmake: "set(CUWELD_CHECK_DLLS OFF)" },
    undefined,
  ],
])("%s", async ([, sources, refusal], context) => {
  need(context, "ninja", "nvcc");
  writeFileSync(join(source, "api.h"), sources.header ?? "");
  for (const name of ["dll", "app", "archive"] as const) {
    writeFileSync(join(source, `${name}.cu`), `#include "api.h"\n${sources[name] ?? ""}\n`);
  }
  const lines = [
    "cmake_minimum_required(VERSION 3.25)",
    "project(boundary CUDA)",
    "find_package(cuweld REQUIRED)",
    "cuweld_add_library(archive STATIC archive.cu)",
    "cuweld_add_library(dll SHARED dll.cu)",
    "cuweld_add_executable(app app.cu)",
    "target_link_libraries(dll PUBLIC archive)",
    "target_link_libraries(app PRIVATE dll)",
    sources.cmake ?? "",
  ];
  writeFileSync(join(source, "CMakeLists.txt"), lines.join("\n"));
  const variables = { CUWELD_LINK_ENGINE: "native", CMAKE_CUDA_ARCHITECTURES: "90" };
  const { exitCode, text } = await attempt("cmake", configureArguments(source, build, variables));
  expect(text).toMatch(refusal ?? /Generating done/);
  expect(exitCode).toBe(refusal ? 1 : 0);
});
