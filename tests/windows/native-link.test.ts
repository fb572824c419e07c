import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { msvcStandIn, standInTools } from "./stand-ins.ts";
import { configureArguments, need, root, run, scratchFolders } from "./tools.ts";

const scratch = scratchFolders();
const project = join(root, "test-projects", "windows-static-graph");
const release = { CMAKE_BUILD_TYPE: "Release", CMAKE_CUDA_ARCHITECTURES: "90" };

test("CMake's own device link inlines across archives", async (context) => {
  need(context, "ninja", "nvcc");
  const build = scratch();
  const variables = { ...release, CUWELD_LINK_ENGINE: "native" };
  const configured = await run("cmake", configureArguments(project, build, variables));
  context.skip(
    configured.includes("looks for libnvvm"),
    "needs nvvm/lib64: set CUDACXX to a whole toolkit",
  );
  const sections = async (): Promise<string> => {
    await run("cmake", ["--build", build]);
    return readFileSync(join(build, "CMakeFiles", "app.dir", "cmake_device_link.o"), "latin1");
  };
  const inlined = await sections();
  expect(inlined).toMatch(/\.text\.\S*_Z3addPii/);
  expect(inlined).not.toContain(".text._Z12add_to_tallyi");

  await run("cmake", [build, "-DCUWELD_DEVICE_LTO=OFF"]);
  expect(await sections()).toContain(".text._Z12add_to_tallyi");
});

// nvcc for Windows does not run here, so CMake is told what it would find, and nothing is built.
test("the commands for nvcc and cl hold no GNU option or tool", async (context) => {
  need(context, "ninja", "nvcc", standInTools);
  const build = scratch();
  const variables = {
    ...release,
    ...(await msvcStandIn(scratch(), "x64")),
    CMAKE_CUDA_COMPILER: "nvcc",
    CMAKE_CUDA_COMPILER_FORCED: "ON",
    CMAKE_CUDA_COMPILER_ID_RUN: "ON",
    CMAKE_CUDA_COMPILER_ID: "NVIDIA",
    CMAKE_CUDA_COMPILER_VERSION: "13.0.88",
    CMAKE_CUDA_SIMULATE_ID: "MSVC",
    CMAKE_CUDA_SIMULATE_VERSION: "19.33",
    CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT: "17",
    CMAKE_CUDA_EXTENSIONS_COMPUTED_DEFAULT: "OFF",
    CMAKE_PROJECT_INCLUDE_BEFORE: join(import.meta.dirname, "stand-ins", "nvcc-output.cmake"),
  };
  await run("cmake", configureArguments(project, build, variables));
  const commands = await run("ninja", ["-C", build, "-t", "commands", "app.exe"]);
  expect(commands).toMatch(/code=lto_90 .*-rdc=true/);
  expect(commands).toMatch(/-dlto [^&]*-dlink [^&]*left\.lib[^&]*tally\.lib/);
  expect(commands).toMatch(/link"? \/nologo [^&]*cmake_device_link\.obj/);
  expect(commands).not.toMatch(/-fPIC|-fno-|-Wl,|-DCUWELD_|run\.cmake|\b(ar|ld|objcopy|readelf)\b/);
});
