import { readdir, readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import {
  commitAll,
  copyCheckout,
  expectToBuild,
  fetchContent,
  run,
  scratch,
  write,
} from "./outside.ts";

const cuweld = await copyCheckout("Cuweld à moi");
const { version } = JSON.parse(await readFile(`${cuweld}/package.json`, "utf8"));
const series = version.replace(/\.\d+$/, "");

test("FetchContent from a git URL", async () => {
  await commitAll(cuweld);
  await run({ cwd: cuweld })`git -c tag.gpgSign=false tag v${version}`;
  await expectToBuild(
    "git",
    fetchContent(`GIT_REPOSITORY ${pathToFileURL(cuweld)} GIT_TAG v${version}`),
  );
});

test("add_subdirectory of a vendored copy", async () => {
  await copyCheckout("vendored é/third party/cuweld", "CMakeLists.txt", "cmake-modules");
  await expectToBuild("vendored é", 'add_subdirectory("third party/cuweld")');
});

test("cmake --install, then find_package from a moved prefix", async () => {
  await run`cmake -S ${cuweld} -B install-build`;
  await run`cmake --install install-build --prefix ${scratch}/staged`;
  await run`cmake -E rename staged prefix`;
  await expectToBuild(
    "installed",
    `find_package(cuweld ${series} REQUIRED)`,
    `-DCMAKE_PREFIX_PATH=${scratch}/prefix`,
  );
});

describe.each([
  ["add_subdirectory", `add_subdirectory("${cuweld}" cuweld)`, []],
  [
    "find_package",
    `find_package(cuweld REQUIRED PATHS "${cuweld}/cmake-modules")`,
    ["cuweld_DIR"], // find_package's own
  ],
])("loading by %s", (name, wayIn, cacheEntries) => {
  test("adds no cache entry, flag, target, test or install rule", async () => {
    const cwd = await write(`quiet-${name}`, {
      "main.c": "int main(void) { return 0; }",
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)
        project(quiet C)
        enable_testing()
        get_cmake_property(before CACHE_VARIABLES)
        if(LOAD)
          ${wayIn}
        endif()
        get_cmake_property(added CACHE_VARIABLES)
        list(REMOVE_ITEM added \${before})
        file(WRITE "\${CMAKE_BINARY_DIR}/added" "\${added}")
        add_executable(app main.c)`,
    });
    const inProject = run({ cwd });
    const commands = async (load) => {
      await inProject`cmake -B build -DLOAD=${load}`;
      return (await inProject`ninja -C build -t commands all`).stdout;
    };
    expect(await commands("OFF")).toBe(await commands("ON"));
    expect(await readFile(`${cwd}/build/added`, "utf8")).toBe(cacheEntries.join(";"));
    expect((await inProject`ctest --test-dir build -N`).stdout).toContain("Total Tests: 0");
    await inProject`cmake --install build --prefix ${cwd}/prefix`;
    expect(await readdir(cwd)).not.toContain("prefix");
  });
});
