import { join } from "node:path";
import { clangCudaStandIn, msvcStandIn, type Variables } from "./stand-ins.ts";
import { attempt, configureArguments, type Outcome, root } from "./tools.ts";

export const project = join(root, "test-projects", "windows-msvc-clang");

export async function mixedToolchain(
  folder: string,
  identity: "cl" | "clang-cl" = "cl",
): Promise<Variables> {
  return { ...(await msvcStandIn(folder, "x64", identity)), ...(await clangCudaStandIn(folder)) };
}

/** Configures and builds the mixed project, and gives the outcome of the last step that ran. */
export async function buildMixed(
  build: string,
  variables: Variables,
  { cmake = "cmake", generator = "Ninja", source = project } = {},
): Promise<Outcome> {
  const configured = await attempt(cmake, configureArguments(source, build, variables, generator));
  return configured.exitCode === 0 ? attempt(cmake, ["--build", build, "-v"]) : configured;
}

/** The project without the file, and the ways in which CMake's versions then fail. */
export const unmended = {
  variables: {
    MEND: "OFF",
    // Lets every CMake identify clang++ with any toolkit, so that it comes as far as the pair.
    CMAKE_CUDA_COMPILER_ID_TEST_FLAGS: "-c --cuda-host-only -nocudalib",
  },
  failure:
    /no such file or directory: '\/machine:x64'|not yet supported on Windows|mixed frontend variants/,
};
