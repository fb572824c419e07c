import { type Graph, hasDeviceCode, hasHostCode, type Target } from "./graph.ts";
import { deviceSteps, FOLD, hostSteps, initialValue, type Step, simulate } from "./program.ts";

export const COMMON_HEADER = `#pragma once
#include "expect.h"

#define EXPORTED extern "C" __attribute__((visibility("default")))

#ifdef __CUDACC__
static inline int copy(const int &variable) {
  int value = 0;
  must(cudaMemcpyFromSymbol(&value, variable, sizeof value));
  return value;
}

__host__ __device__
#endif
static inline int fold(int a, int b) { return ${FOLD}; }
`;

function expression({ use, target: { id } }: Step): string {
  if (use === "variable") return `variable${id} = fold(variable${id}, value)`;
  if (use === "kernel") return `launch(kernel${id}, value)`;
  if (use === "copy") return `copy(variable${id})`;
  return `${use.replace("-", "_")}${id}(value)`;
}

function declaration({ use, target: { id } }: Step): string {
  if (use === "variable" || use === "copy") return `extern __device__ int variable${id};`;
  if (use === "kernel") return `__global__ void kernel${id}(int *, int);`;
  const qualifier = use.startsWith("host") ? "EXPORTED" : "__device__";
  return `${qualifier} int ${use.replace("-", "_")}${id}(int);`;
}

const definition = (head: string, steps: Step[]): string[] => [
  ...new Set(steps.map(declaration)),
  `${head}(int value) {`,
  ...steps.map((step) => `  value = fold(value, ${expression(step)});`),
  "  return value;",
  "}",
];

export function targetSource(graph: Graph, target: Target): string {
  const { id } = target;
  const lines = ['#include "common.h"'];
  if (hasDeviceCode(target)) {
    lines.push(
      `__device__ int variable${id} = ${initialValue(target)};`,
      `__device__ int device_leaf${id}(int value) { return ${expression({ use: "variable", target })}; }`,
      ...definition(`__device__ int device${id}`, deviceSteps(graph, target)),
    );
  }
  if (target.code === "both") {
    lines.push(`__global__ void kernel${id}(int *cell, int value) { *cell = device${id}(value); }`);
  }
  if (hasHostCode(target)) {
    lines.push(
      `int constant${id} = ${initialValue(target)};`,
      `EXPORTED int host_leaf${id}(int value) { return fold(value, constant${id}); }`,
      ...definition(`EXPORTED int host${id}`, hostSteps(graph, target)),
    );
  }
  if (target.kind === "EXECUTABLE") {
    lines.push(`int main() { expect("value", host${id}(1), ${simulate(graph, target).value}); }`);
  }
  return `${lines.join("\n")}\n`;
}
