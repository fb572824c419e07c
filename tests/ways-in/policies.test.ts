import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { copyCheckout, fetchContent, run, write } from "./outside.ts";

const cuweld = await copyCheckout("cuweld", "CMakeLists.txt", "cmake-modules");

// CMP0083 came with CMake 3.14, and CMP0099 with 3.17.
const targets = (name) => `
  cuweld_add_library(${name}_library STATIC "\${CMAKE_SOURCE_DIR}/main.c")
  cuweld_add_executable(${name}_program "\${CMAKE_SOURCE_DIR}/main.c")
  foreach(target ${name}_library ${name}_program)
    file(GENERATE OUTPUT "\${CMAKE_BINARY_DIR}/\${target}.txt"
         CONTENT "$<TARGET_POLICY:CMP0083>$<TARGET_POLICY:CMP0099>" TARGET \${target})
  endforeach()\n`;

async function expectPolicies(cwd, name, expected) {
  for (const kind of ["library", "program"]) {
    expect(await readFile(`${cwd}/build/${name}_${kind}.txt`, "utf8")).toBe(expected);
  }
}

const waysIn = {
  FetchContent: fetchContent(`SOURCE_DIR "${cuweld}"`),
  find_package: `find_package(cuweld REQUIRED PATHS "${cuweld}/cmake-modules")`,
};

test.each([
  ["FetchContent", "3.16", "10"],
  ["FetchContent", "3.25", "11"],
  ["find_package", "3.16", "10"],
  ["find_package", "3.25", "11"],
])("by %s, wrapped targets keep the policies of CMake %s", async (way, minimum, expected) => {
  const cwd = await write(`${way}-${minimum}`, {
    "main.c": "",
    "CMakeLists.txt": `cmake_minimum_required(VERSION ${minimum})
      project(policies C)
      ${waysIn[way]}
      ${targets("top")}`,
  });
  await run({ cwd })`cmake -B build`;
  await expectPolicies(cwd, "top", expected);
});

test("each project keeps its own policies, whichever loaded Cuweld first", async () => {
  const cwd = await write("mixed", {
    "main.c": "",
    "old/CMakeLists.txt": `cmake_minimum_required(VERSION 3.13)
      ${waysIn.FetchContent}
      ${targets("old")}
      cmake_policy(SET CMP0099 NEW)
      ${targets("changed")}`,
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
      project(policies C)
      add_subdirectory(old)
      ${targets("top")}`,
  });
  await run({ cwd })`cmake -B build`;
  await expectPolicies(cwd, "old", "00");
  await expectPolicies(cwd, "changed", "01");
  await expectPolicies(cwd, "top", "11");
});
