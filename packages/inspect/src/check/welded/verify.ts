import { codeNames } from "../../device/arch.ts";
import { sourceName } from "../../device/unit.ts";
import { list } from "../../text.ts";
import { fitsBudget } from "../budget.ts";
import type { Finding } from "../finding.ts";
import { neverStarts } from "./constructor.ts";
import { findModule, keyOf, LARGEST_HASHED, type Weld } from "./weld.ts";

function* differences({
  binary,
  modules,
  members,
  image,
  digest,
  codes,
  onDemand,
  lto,
}: Weld): Iterable<string> {
  if (!binary.elf.section(".note.cuweld"))
    yield "the section .note.cuweld is gone, so it stops when loaded";
  if (!onDemand && neverStarts(binary.elf)) yield "no constructor runs its registration code";
  if (digest && !image) yield "the device image is missing or altered";
  const held = codeNames(image?.codes ?? []);
  // Without full LTO, the modules keep the PTX and the image has none.
  const lacking = codes.filter(
    (code) => !held.includes(code) && (lto === "full" || code.startsWith("sm_")),
  );
  if (image && lacking.length > 0) yield `the image has no code for ${list(lacking)}`;

  const hashable = binary.elf.contents("__nv_relfatbin").size <= LARGEST_HASHED / 4;
  for (const { id, key, place } of modules) {
    if (place !== "own") continue;
    const module = findModule(binary.device().modules, { id, key });
    if (!module && !onDemand) yield `${sourceName(id)} is not in the file`;
    if (module && hashable && members.some((m) => m.module === module) && keyOf(module) !== key) {
      yield `${sourceName(id)} is not the build of it that the image was linked from`;
    }
  }

  const own = members.map(({ module }) => module);
  // LTO may fold a variable away.
  const linked = lto === "none" && image && fitsBudget([image, ...own]) && image.symbols();
  if (!linked) return;
  const names = new Set(linked.map(({ name }) => name));
  const variables = own
    .flatMap((module) => module.symbols() ?? [])
    .filter(
      ({ kind, defined, binding, name }) =>
        kind === "variable" && defined && binding === "global" && !names.has(name),
    );
  if (variables.length > 0)
    yield `the image lacks the variable ${list(variables.map(({ name }) => name))}`;
}

/** Compares a manifest's program with the file. Kernels are left to the rule that all programs share. */
export const verify = (weld: Weld): Finding[] =>
  [...differences(weld)].map((difference) => ({
    code: "manifest-mismatch",
    severity: "error",
    message: `${weld.binary.name} is not what its Cuweld manifest says: ${difference}.`,
    remedy:
      "Link it again. A linker script or a tool that edits binaries must keep .cuweld, .note.cuweld, .nv_fatbin, __nv_relfatbin and __nv_module_id. If a fresh link is no better, report it as a fault in Cuweld.",
    files: [weld.binary.path],
  }));
