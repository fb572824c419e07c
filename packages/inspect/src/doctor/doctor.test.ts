import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MODULES, scratchFolder } from "../testing/build-fixture.ts";
import { doctor } from "./doctor.ts";

const scratch = scratchFolder();
const errors = ({ findings }) => findings.filter(({ severity }) => severity === "error");

test("RDC and LTO link with this machine's toolkit", async () => {
  const result = await doctor({ modules: MODULES });
  expect(errors(result)).toEqual([]);
  const [{ found, trials }] = result.toolchains;
  expect(found.version).toMatch(/^\w+ \d+\.\d+/);
  const outcome = result.gpus.length > 0 ? "runs" : "links";
  expect(trials).toContainEqual({ with: "plain", feature: "rdc", outcome, findings: [] });
  expect(trials).toContainEqual({ with: "cuweld", feature: "rdc", outcome, findings: [] });
});

test("a compiler that is not there is named", async () => {
  const compiler = join(scratch, "nvcc");
  expect(errors(await doctor({ cuda: [compiler] }))).toMatchObject([
    { message: expect.stringContaining(`CMake cannot use ${compiler}`) },
  ]);
});

test("an old CMake is an error", async () => {
  const cmake = join(scratch, "cmake");
  writeFileSync(cmake, "#!/bin/sh\necho cmake version 3.9.6\n", { mode: 0o755 });
  expect(errors(await doctor({ cmake }))).toMatchObject([
    { message: "Expected CMake 3.25 or later, got 3.9.6." },
  ]);
});
