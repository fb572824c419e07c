import { readFileSync, renameSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { fixture, project, shellCase } from "../../test/fixture.ts";
import { readBundle, runBundle } from "../index.ts";

const MAIN = '#include <stdio.h>\nint value(void);\nint main(void) { printf("%d\\n", value()); }';
const CASE = {
  "common/base.h": "#define BASE 40",
  "a/CMakeLists.txt": project(
    `add_library(value SHARED value.c)
     target_compile_definitions(value PRIVATE EXTRA=0\${EXTRA})
     add_executable(app main.c)
     target_link_libraries(app value)
     install(TARGETS value EXPORT value)
     install(EXPORT value DESTINATION lib/cmake/value FILE value-config.cmake)`,
    "C",
  ),
  "a/value.c": '#include "../common/base.h"\r\nint value(void) {\r\nreturn BASE + 2 + EXTRA; }',
  "a/main.c": MAIN,
  "a/user/main.c": MAIN,
  "a/user/CMakeLists.txt": project(
    "find_package(value REQUIRED)\nadd_executable(use main.c)\ntarget_link_libraries(use value)",
    "C",
  ),
  "a/case.toml": `run = [{ program = "app", output = '^42$' }]
    [[step]]
    build = { nothing = true }
    [[step]]
    edit = [{ replace = "value.c", from = "{\\nreturn BASE + 2", to = "{ return BASE + 3" }]
    build = { output = 'value.c', not_output = 'main.c' }
    run = [{ program = "app", output = '^43$' }]
    [[step]]
    variables = { EXTRA = 1 }
    run = [{ program = "{file:app}", output = '^44$' }]
    [[step]]
    install = true
    project = "user"
    command = [{ program = "ls", args = ["{source}", "{build}/.."], not_output = 'value.c|^build$' }]
    run = [{ program = "use", output = '^44$' }]`,
};

async function stagesOf(run, options = {}) {
  const stages = [];
  const { a } = await run({ ...options, onStage: (_, stage) => stages.push(stage) });
  return { ...a, stages };
}

test.each(["Ninja", "Ninja Multi-Config", "Unix Makefiles"])(
  "with %s, steps run on a copy, replay, and notice a header outside the case",
  async (generator) => {
    const { run, at, write } = fixture(CASE);
    const options = { with: [`generator=${generator}`] };
    expect(await stagesOf(run, options)).toMatchObject({ outcome: "passed" });
    expect(readFileSync(at("cases/a/value.c"), "utf8")).toBe(CASE["a/value.c"]);
    expect(await stagesOf(run, options)).toMatchObject({
      outcome: "passed",
      stages: ["prepare", "run", "run", "run", "run"],
    });
    write("cases/common/base.h", "#define BASE 30");
    expect(await stagesOf(run, options)).toMatchObject({ outcome: "failed", error: "32" });
  },
);

test("a rebuild that does something is caught", async () => {
  const { a } = await fixture({
    "a/CMakeLists.txt": project("add_custom_target(always ALL COMMAND touch made)"),
    "a/case.toml": '[[step]]\nname = "again"\nbuild = { nothing = true }',
  }).run();
  expect(a).toMatchObject({ step: "again", reason: expect.stringMatching(/got a new made$/) });
});

test("a plain case keeps its build tree, but never a stale cache", async () => {
  const lists = (value) =>
    project(`set(V ${value} CACHE STRING "")\nfile(WRITE \${CMAKE_BINARY_DIR}/v \${V})`);
  const { run, write } = fixture({
    ...shellCase("a", "cat v", "output = 'old'"),
    "a/CMakeLists.txt": lists("old"),
  });
  expect((await stagesOf(run)).stages).toContain("configure");
  expect((await stagesOf(run)).stages).toEqual(["prepare", "build", "check", "run"]);
  write("cases/a/CMakeLists.txt", lists("new"));
  expect(await stagesOf(run)).toMatchObject({ outcome: "failed", error: "new" });
});

test("a bundle runs after its move, with the sources and the builds gone", async () => {
  const { run, at } = fixture(
    {
      ...CASE,
      "paths/data.txt": "7",
      "paths/main.c":
        '#include <stdio.h>\nint main(void) { return !fopen(DATA, "r") || !fopen(SELF, "r"); }',
      "paths/CMakeLists.txt": project(
        `add_executable(app main.c)
         target_compile_definitions(app PRIVATE "DATA=\\"\${CMAKE_SOURCE_DIR}/data.txt\\"" "SELF=\\"$<TARGET_FILE:app>\\"")
         enable_testing()
         add_test(NAME app COMMAND app)`,
        "C",
      ),
      ...shellCase("gpu", '[ -n "$CUDA_VISIBLE_DEVICES" ] || exit 77'),
      "broken/CMakeLists.txt": "(",
    },
    { gpus: 1 },
  );
  expect((await run({ buildOnly: at("bundle") })).gpu.outcome).toBe("not-run");
  renameSync(at("bundle"), at("moved"));
  for (const folder of ["cases", "out"]) rmSync(at(folder), { recursive: true });
  const onStage = vi.fn();
  const results = await runBundle(await readBundle(at("moved")), { out: at("other"), onStage });
  expect(results.map(({ outcome }) => outcome)).toEqual(["passed", "failed", "passed", "passed"]);
  expect(onStage.mock.calls.filter(([, stage]) => stage === "run")).toHaveLength(6);
  expect(onStage).not.toHaveBeenCalledWith(expect.anything(), "build");
});

test("a file that a killed build left half written is not trusted", async () => {
  const { run } = fixture({
    ...shellCase("a", "cat made", "output = 'whole'"),
    "a/make.sh": 'echo half > made; sleep "$PAUSE"; echo whole > made',
    "a/CMakeLists.txt": project(
      `add_custom_command(OUTPUT made COMMAND sh "\${CMAKE_SOURCE_DIR}/make.sh" VERBATIM)
       add_custom_target(all_made ALL DEPENDS made)`,
    ),
  });
  const options = { with: ["generator=Unix Makefiles"] };
  vi.stubEnv("PAUSE", "60");
  expect((await run({ ...options, timeout: 3 })).a).toMatchObject({ stage: "build" });
  vi.stubEnv("PAUSE", "0");
  expect((await run(options)).a.outcome).toBe("passed");
});
