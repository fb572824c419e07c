import { rmSync } from "node:fs";
import { join } from "node:path";
import { planJobs, type Result, type RunOptions, runJobs } from "@cuweld/runner";
import { execa } from "execa";
import { modulesFolder } from "../repository.ts";
import { writeProject } from "../scratch.ts";
import { type Graph, LINKERS, type Linker } from "./graph.ts";
import { graphFiles } from "./project.ts";

export async function installedLinkers(): Promise<Linker[]> {
  const probes = LINKERS.map((linker) => execa(`ld.${linker}`, ["--version"], { reject: false }));
  const results = await Promise.all(probes);
  return LINKERS.filter((_, index) => !results[index]?.failed);
}

/** Writes each graph to a folder of its name, then builds and runs them all. */
export function runGraphs(
  graphs: [name: string, graph: Graph][],
  folder: string,
  options: RunOptions = {},
): Promise<Result[]> {
  const jobs = graphs.flatMap(([name, graph]) => {
    const project = join(folder, "projects", name);
    rmSync(project, { recursive: true, force: true });
    writeProject(project, graphFiles(graph));
    return planJobs({ paths: [project], config: false }).map((job) => ({ ...job, name }));
  });
  return runJobs(jobs, { out: join(folder, "builds"), cmakeDir: modulesFolder, ...options });
}
