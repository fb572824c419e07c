import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { UsageError } from "./usage-error.ts";

const MARKER = ".cuweld-output";

/** Whether a build or the runner made this folder. */
export function isOutput(folder: string): boolean {
  if (existsSync(path.join(folder, MARKER))) return true;
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  return has("CMakeCache.txt") && !has("CMakeLists.txt");
}

/**
 * Takes a folder for the runner's own use and returns its real path. The runner deletes only
 * inside such folders, so one that holds anything else is refused.
 */
export function claimFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    const entries = readdirSync(folder);
    if (entries.length > 0 && !entries.includes(MARKER)) {
      throw new Error(
        `expected an empty folder or one made by cuweld test, got ${entries[0]} in it`,
      );
    }
    writeFileSync(path.join(folder, MARKER), "cuweld test deletes and rewrites files here.\n");
    return realpathSync(folder);
  } catch (error) {
    throw new UsageError(`${folder}: ${(error as Error).message}`);
  }
}

export async function remove(file: string): Promise<void> {
  await rm(file, { recursive: true, force: true });
}

export async function emptyFolder(folder: string): Promise<void> {
  await remove(folder);
  await mkdir(folder, { recursive: true });
}

/** Does the work while no other run has the folder. The lock of a killed run lapses. */
export async function withFolder<T>(
  folder: string,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  await mkdir(path.dirname(folder), { recursive: true });
  const options = { realpath: false, stale: 30_000, update: 2_000 };
  for (;;) {
    const release = await lockfile.lock(folder, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) return work().finally(release);
    await setTimeout(100, undefined, { signal });
  }
}
