import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listFiles, root } from "../checkout.ts";
import { disagreements, readWorkspaces, writeModulesVersion } from "./versions.ts";

test("the modules and the packages state one version", async () => {
  expect(await disagreements(root)).toEqual([]);
});

test("a version or a dependency that differs is named", async () => {
  const copy = await mkdtemp(path.join(tmpdir(), "cuweld-"));
  onTestFinished(() => rm(copy, { recursive: true }));
  for (const file of await listFiles("*package.json", "cmake-modules/cuweld-version.cmake")) {
    await cp(path.join(root, file), path.join(copy, file));
  }
  await writeModulesVersion(copy, "99.0.0");
  const report = (await disagreements(copy)).join("\n");
  expect(report).toContain("./package.json: version: expected 99.0.0");
  expect(report).toContain("packages/cli/package.json: @cuweld/cmake: expected 99.0.0");
});

test("every published package has the licence", async () => {
  const licence = (folder) => readFile(path.join(root, folder, "LICENSE"), "utf8");
  for (const [folder, manifest] of await readWorkspaces(root)) {
    if (!manifest.private) expect(await licence(folder)).toBe(await licence("."));
  }
});
