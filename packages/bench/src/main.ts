import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { type BuildOptions, compareBuilds } from "./builds/compare.ts";
import { runSeeds, type SeedOptions } from "./graphs/seeds.ts";
import { report } from "./report.ts";
import { range } from "./scratch.ts";
import { compareTracers } from "./tracer/compare.ts";

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError(`expected a positive number, got ${text}`);
}

function seedRange(text: string): number[] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (Number(last) >= Number(first)) {
    return range(Number(last) - Number(first) + 1).map((index) => Number(first) + index);
  }
  throw new InvalidArgumentError(`expected a seed or a range such as 1-200, got ${text}`);
}

const pattern = (text: string): RegExp => new RegExp(text);

const program = new Command("bench").description("Cuweld's generators and side-by-side timings");

const command = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option("-j, --jobs <n>", "cores to use", positive, availableParallelism())
    .option("--json <file>", "write the results there too");

command("tracer", "compare the path tracer's image and kernel time with its one-file build").action(
  async ({ jobs, json }: { jobs: number; json?: string }) => {
    report(await compareTracers(jobs), json);
  },
);

command("builds", "time builds against plain CMake")
  .option("--scale <factor>", "multiplies the numbers of libraries and executables", positive, 1)
  .option("--architectures <list>", "those of the main graph", "75;80;86;90")
  .option("--filter <regex>", "only the rows whose names match", pattern)
  .option("--exclude <regex>", "leave out the rows whose names match", pattern)
  .action(async (options: BuildOptions & { json?: string }) => {
    report(await compareBuilds(options), options.json);
  });

command("graphs", "build and run random link graphs")
  .argument("<seeds>", "a seed, or a range such as 1-200", seedRange)
  .option("--out <folder>", "where projects, builds and logs go", ".cuweld/graphs")
  .option("--plain", "use CMake alone, with relocatable device code on")
  .option("--require-gpu", "fail a graph that could not be run")
  .option("--no-shrink", "do not shrink the first failure")
  .action(async (seeds: number[], options: SeedOptions & { json?: string }) => {
    const results = await runSeeds(seeds, options);
    if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2));
    if (results.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
  });

await program.parseAsync().catch((error: Error) => program.error(error.message));
