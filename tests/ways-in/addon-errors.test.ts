import { expect, test } from "vitest";
import { root } from "../../scripts/checkout.ts";
import { cmakeOutput, write } from "./outside.ts";

test.each([
  ["addon.cpp", "Configure the project with cmake-js"],
  ["SHARED addon.cpp", "expected EXCLUDE_FROM_ALL, then source files; got SHARED."],
])("cuweld_add_node_addon(a %s) stops under plain CMake", async (words, message) => {
  const source = await write(words, {
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
      project(addon NONE)
      find_package(cuweld REQUIRED)
      cuweld_add_node_addon(a ${words})`,
  });
  const { failed, text } = await cmakeOutput(source, `-Dcuweld_DIR=${root}/cmake-modules`);
  expect(failed).toBe(true);
  expect(text).toContain("cuweld_add_node_addon(a): ");
  expect(text).toContain(message);
});
