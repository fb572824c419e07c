import { realpathSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import which from "which";
import { UsageError } from "../usage-error.ts";
import type { Axis } from "./config.ts";

export function findProgram(name: string, searchPath?: string): string | undefined {
  return which.sync(name, { nothrow: true, path: searchPath }) ?? undefined;
}

/** The build tool that a generator needs on PATH, where it needs one. */
export function buildTool(generator: string): string | undefined {
  if (generator.startsWith("Ninja")) return "ninja";
  return generator === "Unix Makefiles" ? "make" : undefined;
}

function distinct(files: string[]): string[] {
  const real = files.map((file) => realpathSync(file));
  return files.filter((_, index) => real.indexOf(real[index] as string) === index);
}

function programs(pattern: string, extraFolders: string[] = []): string[] {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...extraFolders];
  const options = { absolute: true, expandDirectories: false };
  return distinct(
    folders.flatMap((cwd) => globSync(`${pattern}{,.exe}`, { ...options, cwd }).sort()),
  );
}

function toolkits(): string[] {
  const { CUDA_HOME, CUDA_PATH, CONDA_PREFIX } = process.env;
  const usual = ["/usr/local", "/opt"].flatMap((cwd) =>
    globSync("cuda*", { cwd, onlyDirectories: true, absolute: true, expandDirectories: false }),
  );
  const roots = [CUDA_HOME, CUDA_PATH, CONDA_PREFIX, ...usual.sort()]
    .filter((root) => root !== undefined)
    .map((root) => path.resolve(root));
  return distinct(roots.filter((root) => findProgram(path.join(root, "bin", "nvcc"))));
}

const FINDERS: Record<Axis, () => string[]> = {
  cmake: () => programs("cmake"),
  generator: () =>
    ["Ninja", "Ninja Multi-Config", "Unix Makefiles"].filter((generator) =>
      findProgram(buildTool(generator) as string),
    ),
  cuda: () =>
    programs(
      "nvcc",
      toolkits().map((root) => path.join(root, "bin")),
    ),
  toolkit: toolkits,
  host: () => programs("{g,clang}[+][+]{,-[0-9],-[0-9][0-9]}"),
  linker: () => ["bfd", "gold", "lld", "mold"].filter((name) => findProgram(`ld.${name}`)),
  configuration: () => ["Debug", "Release", "RelWithDebInfo", "MinSizeRel"],
  libraries: () => ["static", "shared"],
  architectures: () => [],
};

/** What `*` stands for on an axis: every value that this machine has. */
export function installedValues(axis: Axis): string[] {
  const values = FINDERS[axis]();
  if (values.length === 0) throw new UsageError(`${axis}=*: expected to find one, got none`);
  return values;
}
