import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { listFiles, readState } from "../files.ts";

const API = path.join(".cmake", "api", "v1");

interface CMakeFiles {
  paths: { source: string };
  inputs: { path: string; isGenerated?: boolean; isCMake?: boolean }[];
}

/** Asks the next configure to list the files that it reads. */
export async function requestConfigureInputs(build: string): Promise<void> {
  await mkdir(path.join(build, API, "query"), { recursive: true });
  await writeFile(path.join(build, API, "query", "cmakeFiles-v1"), "");
}

export async function configureInputs(build: string): Promise<string[]> {
  const [file] = await listFiles(path.join(build, API, "reply"), "cmakeFiles-*.json");
  const reply = file && (await readState<CMakeFiles>(file));
  if (!reply) return [];
  return reply.inputs
    .filter((input) => !input.isGenerated && !input.isCMake)
    .map((input) => path.resolve(reply.paths.source, input.path));
}

/** The sources and headers that the compilers read, from their dependency files. */
export async function compileInputs(build: string): Promise<string[]> {
  const files = await listFiles(build, "**/*.{o,obj}.d");
  const rules = await Promise.all(files.map((file) => readFile(file, "utf8")));
  const words = new Set(rules.join("\n").match(/(?:\\ |\S)+/g));
  return [...words]
    .map((word) => word.replace(/\\([ #])|\$(\$)/g, "$1$2"))
    .filter((word) => path.isAbsolute(word));
}
