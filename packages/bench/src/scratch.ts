import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testProjectsFolder } from "./repository.ts";

/** The text of a generated project's files, by name. */
export type ProjectFiles = Record<string, string>;

/** Writes the files, and beside them the test projects' expect.h. */
export function writeProject(folder: string, files: ProjectFiles): void {
  const header = readFileSync(join(testProjectsFolder, "common/expect.h"), "utf8");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...files, "expect.h": header })) {
    writeFileSync(join(folder, name), text);
  }
}

/** Gives the work a new temporary folder, which is kept only if the work throws. */
export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "cuweld-bench-"));
  const result = await work(folder);
  rmSync(folder, { recursive: true });
  return result;
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
