import type { DeviceSymbol } from "../../device/symbols.ts";
import { sourceName } from "../../device/unit.ts";
import { fileNames, list } from "../../text.ts";
import { type Finding, paths, type Subject } from "../finding.ts";
import type { Program } from "../program.ts";
import { ONE_LINK_REMEDY } from "../remedies.ts";

// A static or inline variable with an initial value may be a constant, whose copies do no harm.
const isState = ({ kind, defined, binding, blank }: DeviceSymbol): boolean =>
  kind === "variable" && defined && (binding === "global" || blank);

/** The variables of a program, by an identity that two programs share when the source does. */
function variablesOf({ registered, images }: Program): Map<string, string> {
  const variables = new Map<string, string>();
  for (const { module, mayRepeat } of registered) {
    if (mayRepeat || sourceName(module.id).startsWith("cuda_device_runtime")) continue;
    for (const { name, binding } of module.symbols()?.filter(isState) ?? []) {
      variables.set(binding === "local" ? `${module.id} ${name}` : name, name);
    }
  }
  if (registered.some(({ module, mayRepeat }) => !mayRepeat && !module.symbols())) {
    const linked = images.flatMap((image) => image.symbols() ?? []).filter(isState);
    for (const { name, binding } of linked) if (binding !== "local") variables.set(name, name);
  }
  return variables;
}

export function* variableTwice({ programs }: Subject): Iterable<Finding> {
  const live = programs.filter(
    ({ registered, binary }) => registered.length > 0 && !binary.isNvidias,
  );
  // Among themselves, Cuweld's programs are held to their own load-time rules.
  if (live.length < 2 || live.every(({ welded }) => welded)) return;
  const copies = new Map<string, { name: string; holders: Program[] }>();
  for (const program of live) {
    for (const [identity, name] of variablesOf(program)) {
      copies.set(identity, { name, holders: [...(copies.get(identity)?.holders ?? []), program] });
    }
  }
  const groups = new Map<string, { names: string[]; holders: Program[] }>();
  for (const { name, holders } of copies.values()) {
    if (holders.length < 2 || holders.every(({ welded }) => welded)) continue;
    const key = holders.map((holder) => live.indexOf(holder)).join();
    groups.set(key, { names: [...(groups.get(key)?.names ?? []), name], holders });
  }
  for (const { names, holders } of groups.values()) {
    const binaries = holders.map(({ binary }) => binary);
    yield {
      code: "variable-twice",
      severity: "error",
      message: `${holders.length} device images, in ${fileNames(binaries)}, each have their own copy of the device variable ${list(names)}. What a kernel of one writes, the kernels of another never see.`,
      remedy: ONE_LINK_REMEDY,
      files: paths(binaries),
    };
  }
}
