import { definedNames, sourceName } from "../../device/unit.ts";
import { runtimeName } from "../../loader/runtime.ts";
import { fileNames, list } from "../../text.ts";
import { type Finding, paths } from "../finding.ts";
import { comesFrom, hasCode, replacedLibrary } from "./load-rules.ts";
import type { Weld } from "./weld.ts";

/** What the driver and the device runtime supply. */
const BUILT_IN = /^(vprintf|malloc|free|cuda|cnp)/;

/** Faults between a program and the libraries whose code its image holds. */
export function* againstLibraries(weld: Weld, loaded: Weld[]): Iterable<Finding> {
  const { binary, modules, runtime } = weld;
  const lost = modules.find(
    (module) =>
      module.reached &&
      !hasCode(module, loaded) &&
      !loaded.some((lower) => comesFrom(module, lower)),
  );
  if (lost) {
    yield {
      code: "stale-link",
      severity: "error",
      message: `${binary.name} was linked against ${sourceName(lost.id)} in ${lost.origin}, and no loaded library has that device code, so it stops when loaded.`,
      remedy: `Link ${binary.name} again, or put back the ${lost.origin} that it was linked against.`,
      files: [binary.path],
    };
  }
  for (const lower of loaded) {
    if (!runtime || !lower.runtime || lower.runtime === runtime) continue;
    if (!modules.some((module) => comesFrom(module, lower))) continue;
    yield {
      code: "split-runtime",
      severity: "error",
      message: `${binary.name} and ${lower.name} share a device program, but one uses ${runtimeName(runtime)} and the other ${runtimeName(lower.runtime)}.`,
      remedy:
        "Link both again with Cuweld and one CUDA toolkit, so that they use one shared runtime.",
      files: paths([binary, lower.binary]),
    };
  }
}

/** `joinable`: the two are registered afresh as one, provided that nothing has used CUDA yet. */
export function secondCopy(late: Weld, early: Weld, id: string, joinable: boolean): Finding {
  const module = [...late.members, ...early.members].find(
    (member) => member.module.id === id,
  )?.module;
  const names = list(module ? definedNames(module, "variable") : []);
  const subject = `${names ? `device variable ${names}` : "device variables"} of ${sourceName(id)}`;
  const both = fileNames([early.binary, late.binary]);
  return {
    code: joinable ? "load-before-use" : "variable-twice",
    severity: joinable ? "advice" : "error",
    message: joinable
      ? `${both} share the ${subject} only if ${late.binary.name} is loaded before the first CUDA call. Later, the program stops with a message.`
      : `The ${subject} would exist twice, in ${both}, which register their device code apart. The program stops when ${late.binary.name} is loaded.`,
    remedy:
      "Link both into one Cuweld binary. If two copies are intended, name the variable in the target property CUWELD_PRIVATE_DEVICE_VARIABLES.",
    files: paths([early.binary, late.binary]),
  };
}

/** No image holds the code of the whole group, so the driver links it at each start. */
export function driverLink(group: Weld[], loaded: Weld[], isProgram: boolean): Finding {
  const binaries = group.map(({ binary }) => binary);
  const symbols = loaded.flatMap(({ members }) => members.map(({ module }) => module.symbols()));
  const defined = new Set(
    symbols.flatMap((each) => each?.filter((s) => s.defined) ?? []).map(({ name }) => name),
  );
  const complete =
    symbols.every(Boolean) &&
    !group.some(({ modules }) => modules.some(({ place }) => place === "copy"));
  const missing = group
    .flatMap(({ members }) => members.flatMap(({ module }) => module.symbols() ?? []))
    .filter(
      ({ name, binding }) => binding === "global" && !defined.has(name) && !BUILT_IN.test(name),
    );
  if (complete && missing.length > 0) {
    return {
      code: "undefined-device-symbol",
      severity: isProgram ? "error" : "advice",
      message: `The device code of ${fileNames(binaries)} uses ${list(missing.map(({ name }) => name))}, which no loaded binary defines, so its kernels do not launch.`,
      remedy: "Link the binary that defines it with Cuweld, against this build of the library.",
      files: paths(binaries),
    };
  }
  const stale = group.find((weld) => replacedLibrary(weld, loaded));
  const cause = stale
    ? `${replacedLibrary(stale, loaded)} has changed since ${stale.binary.name} was linked`
    : `No binary has linked the device code of ${fileNames(binaries)} together`;
  return {
    code: "driver-link",
    severity: "advice",
    message: `${cause}. The driver links it at each start, without LTO.`,
    remedy: "For full speed, link the program again with Cuweld.",
    files: paths(binaries),
  };
}
