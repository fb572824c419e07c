import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { check } from "../check/check.ts";
import type { Finding } from "../check/finding.ts";
import { explain } from "../explain/explain.ts";
import type { Gpu } from "../system/gpus.ts";
import { writeProbeProject } from "./probe-project.ts";

export interface Trial {
  with: "plain" | "cuweld";
  feature: "rdc" | "lto";
  /** "links": linked, and `check` finds the kernel registered. "runs": gave the right value too. */
  outcome: "runs" | "links" | "fails" | "unsupported";
  findings: Finding[];
}

export interface Toolchain {
  compiler: string;
  /** Undefined when CMake cannot use the compiler; `findings` then says why. */
  found: { version: string; host: string; toolkit: string } | undefined;
  trials: Trial[];
  findings: Finding[];
}

export interface ProbeSetting {
  cmake: string;
  modules: string | undefined;
  gpu: Gpu | undefined;
}

/** Runs a command; on failure, gives the reasons. */
async function attempt(program: string, args: string[]): Promise<Finding[]> {
  const result = await execa(program, args, { all: true, reject: false, timeout: 300_000 });
  if (!result.failed) return [];
  const output = result.all?.trim() || result.shortMessage || "";
  const { findings } = await explain([output]);
  if (findings.length > 0) return findings;
  const lines = output.split(/\r?\n/).filter((line) => line.trim());
  const first = Math.max(
    0,
    lines.findIndex((line) => /\berror\b|fatal/i.test(line)),
  );
  const message = lines
    .slice(first, first + 4)
    .map((line) => line.trim().slice(0, 300))
    .join(" ");
  const remedy = "Repair or reinstall this toolchain, or choose another with CUDACXX.";
  return [{ code: "probe-failed", severity: "error", message, remedy, files: [] }];
}

async function tryLink(
  build: string,
  target: string,
  { cmake, gpu }: ProbeSetting,
): Promise<Finding[]> {
  const built = await attempt(cmake, ["--build", build, "--target", target, "--parallel", "2"]);
  if (built.length > 0) return built;
  const program = join(build, target);
  if (process.platform === "linux") {
    const errors = (await check([program])).findings.filter(({ severity }) => severity === "error");
    if (errors.length > 0) return errors;
  }
  return gpu ? attempt(program, []) : [];
}

/** Configures and builds a small project with one CUDA compiler, and runs it if there is a GPU. */
export async function probe(chosen: string | undefined, setting: ProbeSetting): Promise<Toolchain> {
  const { cmake, modules, gpu } = setting;
  const source = await mkdtemp(join(tmpdir(), "cuweld-doctor-"));
  const build = join(source, "build");
  try {
    await writeProbeProject(source);
    const findings = await attempt(cmake, [
      ...["-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Release"],
      ...(chosen ? [`-DCMAKE_CUDA_COMPILER=${chosen}`] : []),
      `-DCMAKE_CUDA_ARCHITECTURES=${gpu?.computeCapability.replace(".", "") ?? "80"}`,
      `-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${build}>`,
      ...(modules ? [`-Dcuweld_DIR=${resolve(modules)}`] : []),
    ]);
    if (findings.length > 0) {
      const compiler = chosen ?? process.env.CUDACXX ?? "nvcc";
      return { compiler, found: undefined, trials: [], findings };
    }
    const text = await readFile(join(build, "found.txt"), "utf8");
    const [compiler = "", version = "", host = "", toolkit = ""] = text.split(/\r?\n/);
    const trials: Trial[] = [];
    for (const way of modules ? (["plain", "cuweld"] as const) : (["plain"] as const)) {
      for (const feature of ["rdc", "lto"] as const) {
        const supported = feature === "rdc" || version.startsWith("NVIDIA");
        const faults = supported ? await tryLink(build, `${way}-${feature}`, setting) : [];
        const outcome = faults.length > 0 ? "fails" : gpu ? "runs" : "links";
        trials.push({
          with: way,
          feature,
          outcome: supported ? outcome : "unsupported",
          findings: faults,
        });
      }
    }
    return { compiler, found: { version, host, toolkit }, trials, findings };
  } finally {
    await rm(source, { recursive: true, force: true });
  }
}
