import { codeName, codeNames, linksFor, runsOn } from "../../device/arch.ts";
import type { Code } from "../../device/fatbin.ts";
import { definedNames, isDeviceRuntime, isIn } from "../../device/unit.ts";
import { list } from "../../text.ts";
import { fitsBudget, isReadable } from "../budget.ts";
import { type Finding, paths, remedy, type Subject } from "../finding.ts";
import { kernelImports } from "../kernel-imports.ts";
import type { Member, Program } from "../program.ts";
import { architectureRemedy } from "../remedies.ts";

/** nvlink passes over a unit that has no code for the architecture it links, and says nothing. */
function skippedUnits(program: Program, code: Code, gpus: number[]): Finding[] {
  const { binary, registered, welded } = program;
  const isNamed = gpus.some((gpu) => runsOn(code, gpu));
  // Cuweld leaves a unit out only where the files of one target ask for different architectures.
  if (welded && !isNamed) return [];
  const usable = ({ unit }: Member): boolean => unit.codes.some((c) => linksFor(c, code.arch));
  const skipped = registered.filter(
    (member) =>
      !usable(member) && (definedNames(member.unit, "kernel").length > 0 || !member.unit.symbols()),
  );
  if (skipped.length === 0) return [];
  const units = skipped.map(({ unit }) => unit);
  const kernels = list(units.flatMap((unit) => definedNames(unit, "kernel"))) || "kernels";
  return [
    {
      code: "missing-kernel",
      severity: gpus.length === 0 || isNamed ? "error" : "advice",
      message: `The ${codeName(code)} image in ${binary.name} lacks ${kernels}: ${list(units.map(({ source }) => source()))} was compiled only for ${list(codeNames(units.flatMap(({ codes }) => codes)), 8)}, so the device link left it out. On such a GPU the launch fails.`,
      remedy: architectureRemedy(code.arch),
      files: paths([binary, ...skipped.map((member) => member.binary)]),
    },
  ];
}

/** nvlink drops the kernels that no host code among its inputs refers to, so only these count. */
function launchedKernels({ binary, unit }: Member, imported: Set<string>): string[] {
  const references = [".nvHRKE", ".nvHRKI"]
    .flatMap((name) => binary.elf.contents(name).read().toString().split("\0"))
    .filter(Boolean)
    .map((pattern) => pattern.split("*"));
  const referenced = (name: string): boolean =>
    references.some(
      ([start = "", ...parts]) =>
        name.startsWith(start) && parts.every((part) => name.includes(part)),
    );
  return definedNames(unit, "kernel").filter((name) => imported.has(name) || referenced(name));
}

function absentKernels(program: Program, imported: Set<string>): Finding[] {
  const { binary, images, registered, welded } = program;
  if (!fitsBudget(registered.map(({ unit }) => unit)) || !isReadable(binary)) return [];
  if (images.length === 0 || images.some((image) => !image.symbols())) return [];
  const present = new Set(images.flatMap((image) => definedNames(image, "kernel")));
  const absent = registered
    .filter(({ unit }) => !isDeviceRuntime(unit) && images.some((image) => isIn(unit, image)))
    .filter(({ unit }) => definedNames(unit, "kernel").some((name) => !present.has(name)))
    // Cuweld drops kernels only from a program, and a sealed one lists just the others.
    .flatMap((member) =>
      welded && (member.unit.key || !member.binary.isExecutable)
        ? definedNames(member.unit, "kernel")
        : launchedKernels(member, imported),
    )
    .filter((name) => !present.has(name));
  if (absent.length === 0) return [];
  return [
    {
      code: "missing-kernel",
      severity: "error",
      message: `The device image in ${binary.name} lacks ${list(absent)}, which is registered and so cannot be launched. The device link is older than the objects, or dropped the kernel as unused.`,
      remedy: remedy(
        'relink; if the kernel is launched only from another binary, add "$<DEVICE_LINK:-Xnvlink=--ignore-host-info>" to the link options, and drop any --kernels-used.',
        "relink every binary above the one that changed.",
      ),
      files: [binary.path],
    },
  ];
}

export function* missingKernel(subject: Subject): Iterable<Finding> {
  const imported = new Set([...kernelImports(subject)].flatMap(({ kernels }) => kernels));
  for (const program of subject.programs) {
    if (program.registered.length === 0 || program.binary.isNvidias) continue;
    const [image, ...others] = program.images;
    const cubins =
      others.length === 0 ? (image?.codes ?? []).filter((c) => c.kind === "cubin") : [];
    const skipped = cubins.flatMap((code) => skippedUnits(program, code, subject.gpus));
    yield* skipped.length > 0 ? skipped : absentKernels(program, imported);
  }
}
