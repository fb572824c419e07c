import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll } from "vitest";

export const fixture = (name: string): string =>
  fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

export const MODULES = fileURLToPath(new URL("../../../../cmake-modules", import.meta.url));

/** A folder that lasts as long as the test file. Its name has a space and an accent. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cuweld é-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Builds as much of a fixture project as will build, and gives the output. */
export async function buildFixture(
  name: string,
  build: string,
  generator = "Ninja",
  ...options: string[]
): Promise<string> {
  await execa("cmake", [
    "-S",
    fixture(name),
    "-B",
    build,
    "-G",
    generator,
    "-DCMAKE_CUDA_ARCHITECTURES=90",
    ...options,
  ]);
  const keepGoing = generator === "Ninja" ? ["-k", "0"] : ["-k"];
  const { all } = await execa("cmake", ["--build", build, "--", ...keepGoing], {
    all: true,
    reject: false,
  });
  return all ?? "";
}
