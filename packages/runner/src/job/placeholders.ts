import path from "node:path";
import type { Command } from "../case/schema.ts";
import { Failure } from "./judge.ts";

export interface Places {
  values: Partial<Record<string, string>>;
  /** The files that were built or installed, once there are any. */
  files?: string[];
}

const PLACEHOLDER = /(?<!\$)\{(?:(source|build|prefix|cuweld|cmake|ctest|config)|file:([^{}]+))\}/g;

/** The built file of that name. The nearest to the top wins, as helper builds lie deeper. */
function builtFile(name: string, files: string[] = []): string | undefined {
  const depth = (file: string): number => file.split(path.sep).length;
  const [best, next] = files
    .filter((file) => [name, `${name}.exe`].includes(path.basename(file)))
    .sort((a, b) => depth(a) - depth(b));
  if (best && next && depth(best) === depth(next)) {
    throw new Failure(`expected one built file called ${name}, got ${best} and ${next}`);
  }
  return best;
}

export function expand(text: string, { values, files }: Places): string {
  return text.replace(PLACEHOLDER, (whole, key?: string, name?: string) => {
    const value = name ? builtFile(name, files) : values[key as string];
    if (value !== undefined) return value;
    const needed = key === "cuweld" ? "--cmake-dir" : name ? "a built file" : "an earlier install";
    throw new Failure(`expected ${needed} for ${whole}, got none`);
  });
}

export function mapValues(
  record: Record<string, string> = {},
  change: (value: string) => string,
): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

export function expandAll(
  record: Record<string, string> | undefined,
  places: Places,
): Record<string, string> {
  return mapValues(record, (value) => expand(value, places));
}

/** Changes each of a command's strings that can hold a path. */
export function mapCommand<T extends Command>(command: T, change: (text: string) => string): T {
  const { program, args, env } = command;
  return {
    ...command,
    program: change(program),
    args: args.map(change),
    env: mapValues(env, change),
  };
}

export function expandCommand<T extends Command>(command: T, places: Places): T {
  const expanded = mapCommand(command, (text) => expand(text, places));
  return { ...expanded, program: builtFile(expanded.program, places.files) ?? expanded.program };
}
