// Builds the path tracer with this checkout's Cuweld and runs it. Arguments go to CMake's configure.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { check, demangle, findGpus } from "@cuweld/inspect";
import { execa } from "execa";

const root: string = fileURLToPath(new URL("..", import.meta.url));
const build: string = join(root, "build/demo");
const program: string = join(build, "bin/render");

/** Stops the demo if the command fails. The command has said why. */
async function run(command: string, args: string[]): Promise<void> {
  const { failed, shortMessage } = await execa(command, args, { stdio: "inherit", reject: false });
  if (!failed) return;
  console.error(shortMessage);
  process.exit(1);
}

async function showRegistration(): Promise<void> {
  const { findings, processes } = await check([program]);
  const programs = processes.flatMap(({ programs }) => programs);
  for (const { severity, message } of findings) console.log(`${severity}: ${message}`);
  const kernels = programs.flatMap(({ registers, kernels }) => (registers && kernels) || []);
  for (const { modules } of programs) console.log(`device link of ${modules.join(", ")}`);
  for (const kernel of demangle(kernels)) console.log(`  registers ${kernel}`);
  if (kernels.length === 0 || findings.some(({ severity }) => severity === "error")) {
    console.error("expected every kernel to register, got the faults above");
    process.exit(1);
  }
  console.log("Every kernel registers. There is no GPU here, so the demo did not run them.");
}

const [gpu] = await findGpus();
await run("cmake", [
  ...["-S", join(root, "test-projects/path-tracer"), "-B", build],
  `-Dcuweld_DIR=${join(root, "cmake-modules")}`,
  "-DCMAKE_BUILD_TYPE=Release",
  `-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${join(build, "bin")}`,
  ...(gpu ? ["-DCMAKE_CUDA_ARCHITECTURES=native"] : []),
  ...process.argv.slice(2),
]);
await run("cmake", ["--build", build, "--config", "Release", "-j", `${availableParallelism()}`]);
if (gpu) await run(program, [join(build, "image.ppm")]);
else await showRegistration();
