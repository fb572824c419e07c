import semver from "semver";
import type { Spec } from "../case/schema.ts";
import type { Detections } from "../cmake/detection.ts";
import type { Setup } from "../cmake/identity.ts";
import { findProgram } from "../matrix/installed.ts";
import { type Toolchain, versionText } from "../matrix/toolchain.ts";
import { Failure } from "./judge.ts";

function outside(what: string, text: string, range?: string): string | undefined {
  const version = semver.coerce(text) ?? "0.0.0";
  if (range === undefined || semver.satisfies(version, range)) return undefined;
  return `needs ${what} ${range}, got ${version}`;
}

function unlisted(what: string, value: string, allowed?: string[]): string | undefined {
  if (allowed === undefined || allowed.includes(value)) return undefined;
  return `needs ${what} ${allowed.join(" or ")}, got ${value || "none"}`;
}

/** The reason to skip a case, if there is one. */
export async function unmetRequirement(
  { requires = {} }: Spec,
  toolchain: Toolchain,
  setup: Setup,
  detections: Detections,
): Promise<string | undefined> {
  const programs = [...toolchain.programs, ...(requires.programs ?? [])];
  const missing = programs.find((program) => !findProgram(program, setup.env.PATH));
  const reason =
    unlisted("the platform", process.platform, requires.platform) ??
    (missing && `needs ${missing}, which is not installed`) ??
    toolchain.conflict ??
    unlisted("the generator", toolchain.generator, requires.generator) ??
    unlisted("the configuration", toolchain.configuration, requires.configuration) ??
    outside("CMake", await versionText(toolchain.cmake), requires.cmake);
  if (reason || !(requires.toolkit || requires.compiler)) return reason;
  const own = await detections.detect(setup);
  // The case's own flags may be the very thing that this compiler lacks.
  const variables = { ...toolchain.variables, CMAKE_CUDA_ARCHITECTURES: "80" };
  const { facts, log } = own.facts ? own : await detections.detect({ ...setup, variables });
  if (!facts) throw new Failure("expected a working CUDA toolchain, got none", log);
  return (
    unlisted("the CUDA compiler", facts.compiler, requires.compiler) ??
    outside("CUDA", facts.toolkit, requires.toolkit)
  );
}
