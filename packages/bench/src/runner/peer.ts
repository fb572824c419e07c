import { delimiter, join } from "node:path";
import type { Job } from "@cuweld/runner";
import { execa } from "execa";
import { modulesFolder } from "../repository.ts";

export const ARCHITECTURE = process.env.CUDAARCHS ?? "90";

/** Whether the case is one configure, one build and one program, which is all that the peer does. */
export function suitsCTest({ spec }: Job): boolean {
  const { step, command, generator, configure, build, check, run = [] } = spec;
  const fails = [configure, build, check, ...run].some((stage) => stage?.fails !== undefined);
  const special = step || command || generator;
  return !special && !fails && run.length === 1 && !/\{\w+[:}]/.test(JSON.stringify(spec));
}

/** Builds the case and runs its program. Without a GPU, exit status 77 counts as success. */
export async function buildAndTest({ directory, spec }: Job, build: string): Promise<boolean> {
  const adopt = spec.cuweld === "adopt" ? join(modulesFolder, "cuweld-adopt.cmake") : "";
  const variables = {
    CMAKE_BUILD_TYPE: spec.configuration ?? "Release",
    CMAKE_CUDA_ARCHITECTURES: spec.architectures ?? ARCHITECTURE,
    CMAKE_PROJECT_TOP_LEVEL_INCLUDES: adopt,
    cuweld_DIR: modulesFolder,
    ...spec.variables,
  };
  const options = Object.entries(variables)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `-D${name}=${value}`);
  const { program = "", args = [], env = {} } = spec.run?.[0] ?? {};
  const { failed, stdout } = await execa(
    "ctest",
    [
      ...["--build-and-test", join(directory, spec.project ?? "."), build],
      ...["--build-generator", "Ninja", "--build-noclean", "--build-options", ...options],
      ...["--test-command", program, ...args],
    ],
    { env: { ...spec.env, ...env }, reject: false },
  );
  return (
    !failed || /Test command failed[\s\S]*no GPU|no GPU[\s\S]*Test command failed/.test(stdout)
  );
}

/** Runs the program that `buildAndTest` built, with no runner around it. */
export async function runAlone({ spec }: Job, build: string): Promise<void> {
  const { program = "", args = [], env = {} } = spec.run?.[0] ?? {};
  const PATH = [build, process.env.PATH].join(delimiter);
  await execa(program, args, { cwd: build, env: { ...spec.env, ...env, PATH }, reject: false });
}
