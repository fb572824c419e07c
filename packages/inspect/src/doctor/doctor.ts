import { execa } from "execa";
import which from "which";
import type { Finding } from "../check/finding.ts";
import { findGpus, type Gpu } from "../system/gpus.ts";
import { probe, type Toolchain } from "./probe.ts";

export interface DoctorOptions {
  /** The CUDA compilers to try. Default: the one that CMake picks. */
  cuda?: string[];
  /** Default: the cmake on PATH. */
  cmake?: string;
  /** The folder of Cuweld's CMake modules. Without it, only plain CMake is tried. */
  modules?: string;
}

export interface DoctorResult {
  cmake: { path: string; version: string } | null;
  driver: string | null;
  gpus: Gpu[];
  toolchains: Toolchain[];
  findings: Finding[];
}

const finding = (code: string, message: string, remedy: string): Finding => ({
  code,
  severity: "error",
  message,
  remedy,
  files: [],
});

async function findCMake(name: string): Promise<DoctorResult["cmake"]> {
  const path = await which(name, { nothrow: true });
  const { stdout } = await execa(name, ["--version"], { reject: false, timeout: 30_000 });
  const version = /version (\d+\.\d+\S*)/.exec(stdout ?? "")?.[1];
  return path && version ? { path, version } : null;
}

function findingsOf({ compiler, trials, findings }: Toolchain): Finding[] {
  const inTrials = trials.flatMap((trial) => {
    const mended = trials.some(
      ({ feature, outcome, with: way }) =>
        way === "cuweld" && feature === trial.feature && outcome !== "fails",
    );
    const what = `${trial.feature.toUpperCase()} with ${trial.with === "plain" ? "plain CMake" : "Cuweld"}`;
    return trial.findings.map(
      ({ code, message, remedy }): Finding => ({
        ...finding(code, `${what} fails with ${compiler}. ${message}`, remedy),
        severity: mended ? "advice" : "error",
      }),
    );
  });
  const unusable = findings.map(({ code, message, remedy }) =>
    finding(code, `CMake cannot use ${compiler}. ${message}`, remedy),
  );
  return [...unusable, ...inTrials].map((each) => ({ ...each, files: [compiler] }));
}

/** Finds the tools and GPUs, and tries whether RDC and device LTO really link with each compiler. */
export async function doctor(options: DoctorOptions = {}): Promise<DoctorResult> {
  const [cmake, gpus] = await Promise.all([findCMake(options.cmake ?? "cmake"), findGpus()]);
  const findings: Finding[] = [];
  const toolchains: Toolchain[] = [];
  if (!cmake || cmake.version.localeCompare("3.25", "en", { numeric: true }) < 0) {
    const message = `Expected CMake 3.25 or later, got ${cmake?.version ?? "none"}.`;
    findings.push(finding("no-cmake", message, "Install a newer CMake, and put it on PATH."));
  } else {
    for (const compiler of options.cuda ?? [undefined]) {
      toolchains.push(
        await probe(compiler, { cmake: cmake.path, modules: options.modules, gpu: gpus[0] }),
      );
    }
  }
  findings.push(...toolchains.flatMap(findingsOf));
  if (gpus.length === 0) {
    const remedy =
      "Building and checking need none. To run kernels, install NVIDIA's driver and look at CUDA_VISIBLE_DEVICES.";
    findings.push({
      ...finding("no-gpu", "No GPU is visible, so nothing was run.", remedy),
      severity: "advice",
    });
  }
  return { cmake, driver: gpus[0]?.driverVersion ?? null, gpus, toolchains, findings };
}
