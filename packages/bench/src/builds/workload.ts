import { type ProjectFiles, range } from "../scratch.ts";
import { type LargeInput, largeInputFiles } from "./large-inputs.ts";
import { type Workload, workloadFiles } from "./project.ts";

/** Adds a library on top of those that nothing links. */
function topped(links: number[][]): number[][] {
  const linked = new Set(links.flat());
  return [...links, range(links.length).filter((library) => !linked.has(library))];
}

const layers = (count: number): number[][] =>
  topped(range(count - 1).map((index) => [index - 4, index - 5].filter((lower) => lower >= 0)));

const fan = (count: number): number[][] => topped(range(count - 1).map((i) => (i ? [0] : [])));

type Project = (withCuweld: boolean) => ProjectFiles;

const graph =
  (workload: Workload): Project =>
  (withCuweld) =>
    workloadFiles(workload, withCuweld);

/** The scale multiplies the numbers of libraries and executables, and the size of a large input. */
export function projects(scale: number): Record<WorkloadName, Project> {
  const scaled = (count: number): number => Math.max(2, Math.round(count * scale));
  const tree = (count: number): Project =>
    graph({
      links: topped(
        range(scaled(count) - 1).map((i) => (i ? [...new Set([i >> 1, Math.floor(i / 3)])] : [])),
      ),
      executables: 1,
    });
  const large =
    (kind: LargeInput, count: number): Project =>
    (withCuweld) =>
      largeInputFiles(kind, scaled(count), withCuweld);
  const wide = { links: layers(scaled(96)), executables: 1 };
  return {
    main: graph({ links: layers(scaled(24)), executables: scaled(8) }),
    small: graph({ links: layers(scaled(4)), executables: 1 }),
    twelve: graph({ links: layers(scaled(12)), executables: 1 }),
    "twelve-one-variable": graph({
      links: layers(scaled(12)),
      executables: 1,
      coupling: "variable",
    }),
    wide: graph(wide),
    "one-variable": graph({ ...wide, coupling: "variable" }),
    virtual: graph({ ...wide, coupling: "virtual" }),
    tests: graph({ links: layers(scaled(24)), executables: scaled(50), ownKernels: true }),
    thrust: graph({ links: fan(scaled(16)), executables: 2, templates: true }),
    "heavy-file": large("kernels", 60),
    sorters: large("sorters", 16),
    "tree-200": tree(200),
    "tree-2000": tree(2000),
    variables: large("variables", 4000),
    units: large("units", 2000),
    symbols: large("symbols", 100_000),
  };
}

export type WorkloadName =
  | "main"
  | "small"
  | "twelve"
  | "twelve-one-variable"
  | "wide"
  | "one-variable"
  | "virtual"
  | "tests"
  | "thrust"
  | "heavy-file"
  | "tree-200"
  | "tree-2000"
  | Exclude<LargeInput, "kernels">;
