import { type Stats, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { InputError } from "../input-error.ts";
import { printable } from "../text.ts";

export function statInput(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new InputError(printable((error as Error).message.replace(", stat ", ": ")));
  }
}

/** The files under a folder. Symbolic links are not followed, so cycles do no harm. */
export const findFiles = (folder: string, patterns: string[], ignore: string[] = []): string[] =>
  globSync(patterns, {
    cwd: folder,
    absolute: true,
    dot: true,
    followSymbolicLinks: false,
    ignore: ["**/.git/**", ...ignore],
  }).sort();
