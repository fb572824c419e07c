import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture, shellCase } from "../../runner/test/fixture.ts";
import manifest from "../package.json";

const folder = mkdtempSync(path.join(tmpdir(), "cuweld-cli-"));
const bundle = path.join(folder, "cuweld.mjs");
const root = path.resolve(import.meta.dirname, "../../..");

beforeAll(() => execa("npm", ["run", "build", "-w", "cuweld", "--", bundle], { cwd: root }));
afterAll(() => rmSync(folder, { recursive: true }));

const cuweld = (cwd, args, env = {}) =>
  execa(process.execPath, [bundle, ...args], {
    cwd,
    env: { ...env, NODE_PATH: undefined },
    reject: false,
  });

test("the lone bundle knows its version, and finds the modules of a checkout", async () => {
  expect((await cuweld(folder, ["--version"])).stdout).toBe(manifest.version);
  expect((await cuweld(folder, ["cmake-dir"])).exitCode).toBe(2);
  const { stdout } = await cuweld(path.join(root, "docs"), ["cmake-dir", "--json"]);
  expect(JSON.parse(stdout)).toEqual({ cmakeDir: path.join(root, "cmake-modules") });
});

test("the lone bundle carries the licences of what it includes", () => {
  expect(readFileSync(bundle, "utf8")).toMatch(
    /^\/\/ commander [\d.]+ \(MIT\)\n(\/\/.*\n)+?.*Holowaychuk/m,
  );
});

test.each([
  [["nonsense"], /unknown command/],
  [["test"], /expected a folder with a CMakeLists.txt/],
  [["test", "-j", "0"], /whole number/],
  [["test", "--config", "none.toml"], /none.toml: ENOENT/],
  [["test", "--run-only", "."], /expected a bundle/],
  [["test", "--build-only", "b", "--require-gpu"], /cannot be used with/],
])("a wrong call exits with 2: %j", async (args, message) => {
  expect(await cuweld(folder, args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});

test("a failure reaches every report, and its command repeats it", async () => {
  const { at } = fixture({
    ...shellCase("good", "true"),
    ...shellCase("it's bad", "echo why; false"),
  });
  const github = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: at("summary") };
  const args = ["test", "cases", "--json", "--junit", "r/junit.xml"];
  const { exitCode, stdout, stderr } = await cuweld(at("."), args, github);
  const { counts, results } = JSON.parse(stdout);
  expect({ exitCode, counts }).toMatchObject({ exitCode: 1, counts: { passed: 1, failed: 1 } });
  expect(stderr).toMatch(/^::error file=.*bad\/case.toml/m);
  expect(readFileSync(at("summary"), "utf8")).toContain("1 passed; 1 failed");
  expect(readFileSync(at("r/junit.xml"), "utf8")).toContain('failures="1"');
  const again = await execa("sh", ["-c", results[1].repeat], { cwd: at("."), reject: false });
  expect(again.stdout).toMatch(/\| why\n.*\n1 failed/s);
});

test("Ctrl-C exits with 130", async () => {
  const { at } = fixture(shellCase("a", 'touch "$STARTED"; sleep 60'));
  const running = cuweld(at("."), ["test"], { STARTED: at("started") });
  await expect.poll(() => existsSync(at("started")), { timeout: 30_000 }).toBe(true);
  running.kill("SIGINT");
  expect(await running).toMatchObject({ exitCode: 130, stderr: "interrupted" });
});
