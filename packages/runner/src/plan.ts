import { existsSync } from "node:fs";
import { discoverCases } from "./case/discover.ts";
import { type Case, loadCases } from "./case/load.ts";
import { type Cell, parseAxes, readConfig } from "./matrix/config.ts";
import { cellFor, cellSettings, expandAxes } from "./matrix/expand.ts";
import { UsageError } from "./usage-error.ts";

export interface Selection {
  /** Folders to search. Default: the config file's, else the working directory. */
  paths?: string[];
  /** The config file, or false for none. Default: cuweld.toml, if there is one. */
  config?: string | false;
  /** Settings such as `generator=Ninja`, which replace the config file's values on that axis. */
  with?: string[];
  variant?: string;
  /** Regular expressions over job names. */
  filter?: string;
  exclude?: string;
  /** `i/n`, counted from 1. */
  shard?: string;
}

/** One case in one cell of the matrix. */
export interface Job extends Case {
  cell: Cell;
}

function compile(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new UsageError(`expected a regular expression, got: ${(error as Error).message}`);
  }
}

export function selectJobs<T extends { name: string; variant?: string }>(
  all: T[],
  { variant, filter, exclude, shard = "1/1" }: Selection,
): T[] {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(shard)?.map(Number) ?? [];
  if (index < 1 || index > count) {
    throw new UsageError(`expected a shard i/n with 1 <= i <= n, got ${shard}`);
  }
  const wanted = compile(filter ?? "");
  const unwanted = compile(exclude ?? "(?!)");
  const jobs = all
    .filter((job) => variant === undefined || job.variant === variant)
    .filter((job) => wanted.test(job.name) && !unwanted.test(job.name));
  if (jobs.length === 0) {
    throw new UsageError(`expected the filters to keep a case, got none of ${all.length}`);
  }
  return jobs.filter((_, position) => position % count === index - 1);
}

/** Reads the cases and the matrix into a list of jobs. Starts no program and writes nothing. */
export function planJobs(selection: Selection = {}): Job[] {
  const file = selection.config ?? (existsSync("cuweld.toml") && "cuweld.toml");
  const config = file ? readConfig(file) : {};
  const overrides = parseAxes(selection.with ?? []);
  const tables = config.matrix?.length ? config.matrix : [{}];
  const cells = tables.flatMap((table) => expandAxes({ ...table, ...overrides }));
  const paths = selection.paths?.length ? selection.paths : (config.paths ?? ["."]);
  const jobs = new Map<string, Job>();
  for (const each of discoverCases(paths).flatMap(loadCases)) {
    for (const cell of cells.map((cell) => cellFor(each.spec, cell))) {
      const settings = cellSettings(cell).join(", ");
      const name = settings ? `${each.name} [${settings}]` : each.name;
      jobs.set(name, { ...each, name, cell });
    }
  }
  return selectJobs([...jobs.values()], selection);
}
