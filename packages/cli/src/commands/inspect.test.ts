import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";

const main = fileURLToPath(new URL("../main.ts", import.meta.url));
const cuweld = (args, input = "") =>
  execa("tsx", ["--conditions=source", main, ...args], { input, reject: false, preferLocal: true });

test("explain exits with 1 on a failure that it knows, and prints JSON", async () => {
  const { exitCode, stdout } = await cuweld(["explain", "--json"], "invalid device function");
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([{ code: "kernel-not-registered", line: 1 }]);
});

test.each([
  [["explain"], /^Recognised nothing in 0 lines/],
  [["check", "/bin/sh"], /^No errors in 1 program/],
])("%j exits with 0", async (args, output) => {
  expect(await cuweld(args)).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(output) });
});

test.each([
  [["check", main], "expected a 64-bit ELF file"],
  [["check", "/bin/sh", "--arch", "hopper"], "expected an architecture"],
  [["explain", "absent.log"], "no such file"],
  [["graph", main], "expected link plans"],
])("%j exits with 2 and one line", async (args, message) => {
  const { exitCode, stdout, stderr } = await cuweld(args);
  expect({ exitCode, stdout, lines: stderr.split("\n") }).toEqual({
    exitCode: 2,
    stdout: "",
    lines: [expect.stringContaining(message)],
  });
});
