// Binaries still register their device code after patchelf and strip have rewritten them.
import { copyFile } from "node:fs/promises";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { built, cases, errorsIn, expectToRun, run, scratch, type Tree } from "./tree.ts";

const PROGRAMS = ["pie", "no-pie"];
const missing = !which.sync("patchelf", { nothrow: true });

let tree: Tree;
beforeAll(async () => {
  if (missing) return;
  const source = path.join(cases, "repaired-binaries");
  tree = await built(source, {}, { folder: path.join(scratch, "build") });
  await run({ cwd: tree.folder })`sh ${source}/repair.sh libtally.so ${PROGRAMS}`;
});

describe.for([
  ["a longer RPATH", "rpath"],
  ["--set-soname", "soname"],
  ["--add-needed", "needed"],
])("after %s", ([, folder]) => {
  test.for(PROGRAMS)("%s registers what it did before", async (program, { skip }) => {
    skip(missing, "patchelf is not installed");
    const before = await expectToRun(tree.at(program));
    expect(before.join()).toContain("tally");
    const repaired = tree.at(`${folder}/${program}`);
    const after = await expectToRun(repaired, [], { LD_LIBRARY_PATH: tree.at(folder) });
    const withOldName = (line) => line.replaceAll(/libtally-\w+/g, "libtally");
    expect(after.map(withOldName)).toEqual(before);
  });
});

test("a note that patchelf leaves across two segments is found", async ({ skip }) => {
  skip(missing, "patchelf is not installed");
  const program = tree.at("no-pie-across");
  const noteAfterPadding = async (length) => {
    await copyFile(tree.at("no-pie"), program);
    await run`patchelf --add-needed ${`/${"/".repeat(length)}${tree.at("libtally.so")}`} ${program}`;
    const { stdout } = await run`readelf -SW ${program}`;
    return Number.parseInt(/\.note\.cuweld +NOTE +(\w+)/.exec(stdout)[1], 16) % 4096;
  };
  const place = await noteAfterPadding((8176 - (await noteAfterPadding(0))) % 4096);
  skip(place !== 4080, "this patchelf puts the note elsewhere");
  expect((await expectToRun(program)).join()).toContain("tally");
});

test.for(PROGRAMS)("check reads the repaired %s", async (program, { skip }) => {
  skip(missing, "patchelf is not installed");
  expect(await errorsIn(tree.at(`rpath/${program}`))).toEqual([]);
});
