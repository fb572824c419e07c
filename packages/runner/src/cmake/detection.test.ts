// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are CMake code
import { readdirSync, readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { fixture, project } from "../../test/fixture.ts";

const SHOW = 'message("uses ${CMAKE_CXX_COMPILER}, ${CMAKE_SIZEOF_VOID_P}, ${CMAKE_SYSTEM_NAME}.")';

test("shared detection is used, and never reaches a case that picks its own toolchain", async () => {
  const own = "${CMAKE_SOURCE_DIR}/../own++";
  const picks = {
    variable: `set(CMAKE_CXX_COMPILER "${own}")`,
    cache: `set(CMAKE_CXX_COMPILER "${own}" CACHE FILEPATH "")`,
    environment: `set(ENV{CXX} "${own}")`,
    included: "include(../pick.cmake)",
  };
  const { run, at, write } = fixture(
    {
      "own++": '#!/bin/sh\nexec c++ "$@"',
      "pick.cmake": picks.variable,
    },
    { detect: true },
  );
  const add = (name, pick, toml) => {
    write(`cases/${name}/CMakeLists.txt`, project(`${pick}\nenable_language(CXX)\n${SHOW}`));
    write(`cases/${name}/case.toml`, toml);
  };
  const usesOwn = "configure = { output = ['uses .*own', 'identification'] }";
  for (const [name, pick] of Object.entries(picks)) add(name, pick, usesOwn);
  add("given", "", `${usesOwn}\nvariables = { CMAKE_CXX_COMPILER = "{source}/../own++" }`);
  add("shares", "", "configure = { output = 'uses .*, 8,', not_output = 'own|identification' }");
  add("later", "enable_language(C)", "configure = { not_output = 'identification' }");
  add("clang", "", "requires = { compiler = 'Clang', toolkit = '>=11' }");
  const { clang, ...results } = await run();
  expect(Object.values(results).filter(({ outcome }) => outcome !== "passed")).toEqual([]);
  expect(clang.reason).toBe("needs the CUDA compiler Clang, got NVIDIA");

  const second = await run({ with: [`host=${at("cases/own++")}`], filter: "/(shares|cache) " });
  expect(second.shares.reason).toMatch(/expected no output that matches .* got "own"/);
});

test("a seeded configure generates what an unseeded one does", async () => {
  const files = { "a/k.cu": "", "a/c.c": "", "a/x.cpp": "" };
  const body = "add_library(l SHARED k.cu c.c x.cpp)\ninstall(TARGETS l)";
  const { run, at } = fixture(
    {
      ...files,
      "a/CMakeLists.txt": project(`${body}\nadd_custom_target(none)`, "C CXX CUDA"),
      "a/case.toml": "build = { targets = 'none' }\n[variant.one]\n[variant.two]",
    },
    { detect: true },
  );
  const read = (pattern) =>
    globSync(`cases/a-one-*/${pattern}`, { cwd: at("out"), absolute: true })
      .sort()
      .map((file) => readFileSync(file, "utf8"))
      .join("");
  // CMake itself writes other PDB names and configure inputs from the second configure on.
  const generated = () =>
    read("tree/build/{build.ninja,cmake_install.cmake,CMakeFiles/rules.ninja}").replace(
      /^(build (build.ninja|.*CMakeCache.txt)| +TARGET_\w*PDB).*\n/gm,
      "",
    );
  await run();
  const seeded = generated();
  expect(read("logs/*configure.log")).not.toContain("identification");
  await run({ variant: "one", fresh: true });
  expect(read("logs/*configure.log")).toContain("identification");
  expect(seeded).toContain("k.cu.o");
  expect(seeded).toBe(generated());
});

test("one detection serves all architectures, with the defaults and errors of a project's own", async () => {
  const cases = {
    given: ["", "architectures = '80-real;90a'"],
    all: ["", "architectures = 'all-major'"],
    unset: ["", "architectures = ''"],
    "old-policy": ["cmake_policy(SET CMP0104 OLD)", "architectures = ''"],
    environment: ["", "architectures = ''\nenv = { CUDAARCHS = '86' }"],
    "set-in-project": ["set(CMAKE_CUDA_ARCHITECTURES 89)", ""],
    unknown: ["", "architectures = '11'"],
    misspelt: ["", "architectures = 'sm_90'"],
    empty: ['set(CMAKE_CUDA_ARCHITECTURES "")', ""],
  };
  const { run, at, write } = fixture({}, { detect: true });
  const show = 'message("for <${CMAKE_CUDA_ARCHITECTURES}> <$CACHE{CMAKE_CUDA_ARCHITECTURES}>")';
  for (const [name, [before, toml]] of Object.entries(cases)) {
    write(`cases/${name}/CMakeLists.txt`, project(`${before}\nenable_language(CUDA)\n${show}`));
    write(`cases/${name}/case.toml`, toml);
  }
  const configured = (name, results) => {
    const pattern = `cases/${name}-????????/logs/*configure.log`;
    const log = readFileSync(globSync(pattern, { cwd: at("out"), absolute: true })[0], "utf8");
    const { outcome, stage } = results[name];
    return { outcome, stage, shown: /^for .*/m.exec(log)?.[0], own: /identification/.test(log) };
  };
  const together = await run();
  expect(readdirSync(at("out/toolchains"))).toHaveLength(1);
  for (const name of Object.keys(cases)) {
    const shared = configured(name, together);
    const alone = configured(name, await run({ paths: [at(`cases/${name}`)], fresh: true }));
    expect({ ...shared, own: alone.own }, name).toEqual(alone);
    const valid = !["unknown", "misspelt", "empty"].includes(name);
    expect(shared.outcome, name).toBe(valid ? "passed" : "failed");
    if (valid) expect([shared.own, alone.own], name).toEqual([false, true]);
  }
});
