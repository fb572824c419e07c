import { range } from "../scratch.ts";

/** A generated project. Library 0 is the lowest, and every executable links the last. */
export interface Workload {
  /** For each library, the lower ones that it links. Its device code calls into each. */
  links: number[][];
  executables: number;
  /** Whether each executable has a kernel of its own, and so a device link of its own. */
  ownKernels?: boolean;
  /** Whether the libraries above the lowest use Thrust and CUB. */
  templates?: boolean;
}

/** Adds a library on top of those that nothing links. */
function topped(links: number[][]): number[][] {
  const linked = new Set(links.flat());
  return [...links, range(links.length).filter((library) => !linked.has(library))];
}

const layers = (count: number): number[][] =>
  topped(range(count - 1).map((index) => [index - 4, index - 5].filter((lower) => lower >= 0)));

const fan = (count: number): number[][] => topped(range(count - 1).map((i) => (i ? [0] : [])));

/** The scale multiplies the numbers of libraries and executables. */
export function workloads(scale: number): Record<WorkloadName, Workload> {
  const scaled = (count: number): number => Math.max(2, Math.round(count * scale));
  const tree = (count: number): Workload => ({
    links: range(scaled(count)).map((i) => (i ? [...new Set([i >> 1, Math.floor(i / 3)])] : [])),
    executables: 1,
  });
  return {
    main: { links: layers(scaled(24)), executables: scaled(8) },
    single: { links: layers(scaled(24)), executables: 1 },
    small: { links: layers(scaled(4)), executables: 1 },
    "own-kernels": { links: layers(scaled(16)), executables: scaled(8), ownKernels: true },
    chain: { links: range(scaled(20)).map((i) => (i ? [i - 1] : [])), executables: 1 },
    fan: { links: fan(scaled(48)), executables: 1 },
    thrust: { links: fan(scaled(4)), executables: 2, templates: true },
    "tree-200": tree(200),
    "tree-2000": tree(2000),
  };
}

export type WorkloadName =
  | "main"
  | "single"
  | "small"
  | "own-kernels"
  | "chain"
  | "fan"
  | "thrust"
  | "tree-200"
  | "tree-2000";
