// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are CMake code
import { readFileSync } from "node:fs";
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
  const { run, at, write } = fixture({
    "own++": '#!/bin/sh\nexec c++ "$@"',
    "pick.cmake": picks.variable,
  });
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
  const { clang, ...results } = await run({ with: [] });
  expect(Object.values(results).filter(({ outcome }) => outcome !== "passed")).toEqual([]);
  expect(clang.reason).toBe("needs the CUDA compiler Clang, got NVIDIA");

  const second = await run({ with: [`host=${at("cases/own++")}`], filter: "/(shares|cache) " });
  expect(second.shares.reason).toMatch(/expected no output that matches .* got "own"/);
});

test("a seeded configure generates what an unseeded one does", async () => {
  const files = { "a/k.cu": "", "a/c.c": "", "a/x.cpp": "" };
  const body = "add_library(l SHARED k.cu c.c x.cpp)\ninstall(TARGETS l)";
  const { run, at } = fixture({
    ...files,
    "a/CMakeLists.txt": project(`${body}\nadd_custom_target(none)`, "C CXX CUDA"),
    "a/case.toml": "build = { targets = 'none' }\n[variant.one]\n[variant.two]",
  });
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
  await run({ with: [] });
  const seeded = generated();
  expect(read("logs/*configure.log")).not.toContain("identification");
  await run({ with: [], variant: "one", fresh: true });
  expect(read("logs/*configure.log")).toContain("identification");
  expect(seeded).toContain("k.cu.o");
  expect(seeded).toBe(generated());
});
