import { findGpus } from "@cuweld/inspect";
import { execa } from "execa";
import type { Variables } from "./cmake.ts";

export interface KernelRun {
  milliseconds: number;
  output: string;
}

/** The first GPU's architecture, such as "90", which is also the answer where there is none. */
export async function gpuArchitecture(): Promise<string> {
  const [gpu] = await findGpus();
  return gpu?.computeCapability.replace(".", "") ?? "90";
}

/** Runs a program that prints `kernel time: N ms`. Undefined if it found no GPU. */
export async function runKernels(
  program: string,
  args: string[] = [],
  env: Variables = {},
): Promise<KernelRun | undefined> {
  const result = await execa(program, args, { env, reject: false });
  if (result.exitCode === 77) return undefined;
  if (result.failed) throw result;
  const time = /^kernel time: (\S+) ms$/m.exec(result.stdout);
  if (!time) throw new Error(`expected a kernel time from ${program}, got: ${result.stdout}`);
  return { milliseconds: Number(time[1]), output: result.stdout };
}
