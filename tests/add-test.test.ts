// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are CMake code
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { fixture, project } from "../packages/runner/test/fixture.ts";

const modules = path.resolve(import.meta.dirname, "../cmake-modules");

async function configure(body, gpus = 0) {
  const { at } = fixture(
    {
      "CMakeLists.txt": project(`find_package(cuweld REQUIRED)\nenable_testing()\n${body}`),
      "sub/CMakeLists.txt":
        'cuweld_add_test(NAME deep COMMAND sh -c "echo deep=$CUDA_VISIBLE_DEVICES")',
    },
    { gpus },
  );
  const options = { reject: false, all: true, cwd: at(".") };
  const configured = await execa(
    "cmake",
    ["-S", "cases", "-B", "b", `-Dcuweld_DIR=${modules}`],
    options,
  );
  const ctest = async (env = {}) =>
    (await execa("ctest", ["--test-dir", "b", "-V", "-j8"], { ...options, env })).all;
  return { configured: configured.all, ctest };
}

const show = (name, keys = "") =>
  `cuweld_add_test(NAME ${name} COMMAND sh -c "echo ${name}=$CUDA_VISIBLE_DEVICES" ${keys})\n`;

test.each(["", "set(CMAKE_HOST_WIN32 TRUE)\n"])(
  "tests get distinct GPUs, found at test time %j",
  async (host) => {
    const tests = `${show("pair", "GPUS 2 PERCENT 10")}${show("trio", "GPUS 3")}add_subdirectory(sub)`;
    const { ctest } = await configure(host + tests, 3);
    expect(await ctest()).toMatch(/trio=(GPU-a\d),(?!\1)(GPU-a\d),(?!\1|\2)GPU-a\d$/m);
    const two = await ctest({ CUDA_VISIBLE_DEVICES: "2,GPU-a0,7,1" });
    expect(two).toMatch(/pair=(2,GPU-a0|GPU-a0,2)$/m);
    expect(two).toMatch(/deep=(2|GPU-a0)$/m);
    expect(two).toContain("Skipped: needs 3 GPU(s), found 2");
    expect(two).toContain("100% tests passed");
    expect((await ctest({ CUDA_VISIBLE_DEVICES: "" })).match(/\*\*\*Skipped/g)).toHaveLength(3);
  },
);

test("tests share a GPU only while their shares fit", async () => {
  const alone = (n) =>
    `cuweld_add_test(NAME alone${n} COMMAND sh -c "mkdir m && sleep 0.2 && rmdir m")`;
  const meet = (me, other) =>
    `cuweld_add_test(NAME ${me} PERCENT 50 COMMAND sh -c "touch ${me}; until [ -e ${other} ]; do sleep 0.1; done")
     set_tests_properties(${me} PROPERTIES TIMEOUT 20)`;
  const { ctest } = await configure(
    [alone(1), alone(2), meet("x", "y"), meet("y", "x")].join("\n"),
    1,
  );
  expect(await ctest()).toMatch(/100% tests passed.* out of 4/);
});

test("names, arguments and exit statuses arrive as they are", async () => {
  const { ctest } = await configure(
    `cuweld_add_test(NAME [[a "b" \${c}]] COMMAND printf "<%s>" "a;b" "" "[" [[\${x}"]] "$<1:g>")
     cuweld_add_test(NAME gives_up COMMAND sh -c "exit 77")
     cuweld_add_test(NAME fails COMMAND false)`,
    1,
  );
  const output = await ctest();
  expect(output).toContain('<a;b><><[><${x}"><g>');
  expect(output).toMatch(/gives_up .*Skipped/);
  expect(output).toMatch(/fails .*Failed/);
});

test.each([
  ["NAME t", "expected COMMAND with a value"],
  ["NAME t COMMAND x GPUS 0", "expected GPUS of 1 or more, got '0'"],
  ["NAME t COMMAND x PERCENT 101", "expected PERCENT from 1 to 100"],
  ["NAME t COMMAND x GPUS", "expected a value after GPUS"],
  ["NAME t GPU 2 COMMAND x", "got 'GPU;2'"],
])("cuweld_add_test(%s) is refused", async (call, message) => {
  const { configured } = await configure(`cuweld_add_test(${call})`);
  expect(configured.replace(/\s+/g, " ")).toContain(message);
});
