import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { fixture } from "../../test/fixture.ts";
import { SharedObjects } from "./shared-objects.ts";

test("only a command that cannot depend on its build tree is shared", async () => {
  const { at, write } = fixture({});
  write("cc", '#!/bin/sh\necho warning\npwd | tee k.o > k.d\n[ "$1" != -DBAD ]');
  for (const tree of ["a", "b"]) write(`out/${tree}/file`, "");
  const objects = new SharedObjects(at("out"));
  const compile = async (tree, flags, env = {}) => {
    const setup = objects.apply({ variables: {}, env });
    const [shell, launcher] = setup.variables.CMAKE_CUDA_COMPILER_LAUNCHER.split(";");
    const command = [at("cc"), ...flags, "-MD", "-MF", "k.d", "-c", "/k.cu", "-o", "k.o"];
    const options = { cwd: at(`out/${tree}`), env: setup.env, reject: false };
    const { stdout } = await execa(shell, [launcher, ...command], options);
    expect(stdout).toBe("warning");
    return readFileSync(at(`out/${tree}/k.o`), "utf8")
      .trim()
      .at(-1);
  };
  const madeIn = async (...flags) => (await compile("a", flags)) + (await compile("b", flags));
  expect(await madeIn("-O3", "-I/usr/x", "-Xcompiler=-fPIC")).toBe("aa");
  expect(await compile("b", ["-O3", "-I/usr/x", "-Xcompiler=-fPIC"], { CPATH: "/y" })).toBe("b");
  const unshared = ["-I.", `-I${at("out/a")}`, "--keep", "@flags", "-Xcompiler=-Wall,--coverage"];
  for (const flag of [...unshared, "-DBAD"]) expect(await madeIn(flag), flag).toBe("ab");
  objects.close();
  expect(await madeIn("-O3")).toBe("ab");
});
