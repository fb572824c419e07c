import path from "node:path";
import { execa } from "execa";
import type { Spec } from "../case/schema.ts";
import { isInside } from "../files.ts";
import type { Cell } from "./config.ts";
import { buildTool, findProgram } from "./installed.ts";

/** A cell of the matrix as CMake takes it. */
export interface Toolchain {
  cmake: string;
  ctest: string;
  generator: string;
  configuration: string;
  multiConfig: boolean;
  variables: Record<string, string>;
  env: Record<string, string>;
  /** The programs that must exist. */
  programs: string[];
  /** Why the cell's tools do not go together. */
  conflict?: string;
}

export function findCMake(name = "cmake"): { cmake: string; ctest: string } {
  const cmake = findProgram(name) ?? name;
  return { cmake, ctest: path.join(path.dirname(cmake), `ctest${path.extname(cmake)}`) };
}

const versions = new Map<string, Promise<string>>();

/** What a program says to --version; nothing if it does not run. */
export function versionText(program: string): Promise<string> {
  const known =
    versions.get(program) ??
    execa(program, ["--version"], { reject: false }).then(({ stdout }) => stdout ?? "");
  versions.set(program, known);
  return known;
}

/** Compilers are named through the environment, so a project that picks its own still can. */
function compilers({ cuda, toolkit, host, linker }: Cell): Pick<Toolchain, "env" | "variables"> {
  const env: Record<string, string> = {};
  const variables: Record<string, string> = {};
  if (toolkit) variables.CUDAToolkit_ROOT = toolkit;
  if (toolkit && (cuda ?? "nvcc") === "nvcc") env.CUDACXX = path.join(toolkit, "bin", "nvcc");
  else if (cuda) env.CUDACXX = findProgram(cuda) ?? cuda;
  if (host) {
    env.CXX = findProgram(host) ?? host;
    const sibling = env.CXX.replace(/(clang|g|c)\+\+(?=[^\\/]*$)/, (_, family: string) =>
      family === "clang" ? family : family === "g" ? "gcc" : "cc",
    );
    if (sibling !== env.CXX && findProgram(sibling)) env.CC = sibling;
    if (!path.basename(cuda ?? "").includes("clang")) variables.CMAKE_CUDA_HOST_COMPILER = env.CXX;
  }
  if (linker) env.LDFLAGS = `${process.env.LDFLAGS ?? ""} -fuse-ld=${linker}`.trim();
  return { env, variables };
}

export function toolchainFor(spec: Spec, cell: Cell, defaultArchitectures: string): Toolchain {
  const generator =
    spec.generator ??
    cell.generator ??
    (process.env.CMAKE_GENERATOR || (findProgram("ninja") ? "Ninja" : "Unix Makefiles"));
  const multiConfig = /Multi-Config|Visual Studio|Xcode/.test(generator);
  const chosen = spec.variables?.CMAKE_BUILD_TYPE ?? spec.configuration ?? cell.configuration;
  const configuration = (chosen ?? "Release") || (multiConfig ? "Debug" : "");
  const architectures = spec.architectures ?? cell.architectures ?? defaultArchitectures;
  const { env, variables } = compilers(cell);
  if (configuration && !multiConfig) variables.CMAKE_BUILD_TYPE = configuration;
  if (architectures) variables.CMAKE_CUDA_ARCHITECTURES = architectures;
  else env.CUDAARCHS = "";
  if (cell.libraries) variables.BUILD_SHARED_LIBS = cell.libraries === "shared" ? "ON" : "OFF";
  const { cmake, ctest } = findCMake(cell.cmake);
  const nvcc = /nvcc[^\\/]*$/.test(env.CUDACXX ?? "") ? env.CUDACXX : undefined;
  const foreign = nvcc && cell.toolkit && !isInside(cell.toolkit, nvcc);
  const conflict = foreign ? `${nvcc} works only with its own toolkit` : undefined;
  const linker = cell.linker && `ld.${cell.linker}`;
  const programs = [cmake, buildTool(generator), env.CUDACXX, env.CXX, linker].filter(
    (program) => program !== undefined,
  );
  return {
    cmake,
    ctest,
    generator,
    configuration,
    multiConfig,
    variables,
    env,
    programs,
    conflict,
  };
}
