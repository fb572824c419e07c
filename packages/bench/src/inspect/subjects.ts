import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { generateGraph } from "../graphs/generate.ts";
import { type Graph, hasDeviceCode, type Linker, visibleFrom } from "../graphs/graph.ts";
import { graphFiles } from "../graphs/project.ts";
import { repositoryRoot } from "../repository.ts";
import { writeProject } from "../scratch.ts";

/** A plain-CMake project whose programs exit with 0 when their result is right. */
export interface Subject {
  set: "faults" | "projects" | "graphs";
  name: string;
  source: string;
  configuration: string;
}

export const FAULTS: Subject = {
  set: "faults",
  name: "faults",
  source: join(repositoryRoot, "packages/inspect/fixtures/faults"),
  configuration: "Release",
};

export const projectSubjects = (folders: string[]): Subject[] =>
  folders
    .filter((folder) => existsSync(join(folder, "CMakeLists.txt")))
    .map((folder) => ({
      set: "projects",
      name: basename(folder),
      source: resolve(folder),
      configuration: "Release",
    }));

/** Plain CMake cannot link a device call into a shared library, which leaves nothing to run. */
const mayLink = (graph: Graph): boolean =>
  graph.targets
    .filter(hasDeviceCode)
    .flatMap((caller) => visibleFrom(graph, caller))
    .every((callee) => callee.kind !== "SHARED" || !hasDeviceCode(callee));

/** The first seeds from `first` on whose graphs have a shared library and may link. */
export function graphSubjects(
  first: number,
  count: number,
  linkers: Linker[],
  folder: string,
): Subject[] {
  const subjects: Subject[] = [];
  for (let seed = first; subjects.length < count; seed += 1) {
    const graph = generateGraph(seed);
    if (!mayLink(graph) || !graph.targets.some(({ kind }) => kind === "SHARED")) continue;
    const source = join(folder, `seed-${seed}`);
    const linker = linkers.includes(graph.linker) ? graph.linker : "bfd";
    writeProject(source, graphFiles({ ...graph, linker, mode: "plain" }));
    subjects.push({
      set: "graphs",
      name: basename(source),
      source,
      configuration: graph.configuration,
    });
  }
  return subjects;
}

/** Each program of a build, with the plugin that it is given. Most projects have only `app`. */
export function programsOf(build: string): string[][] {
  const listing = join(build, "programs.txt");
  const lines = existsSync(listing) ? readFileSync(listing, "utf8").trim().split("\n") : ["app"];
  return lines.map((line) =>
    line
      .trim()
      .split(" ")
      .map((name) => join(build, name)),
  );
}
