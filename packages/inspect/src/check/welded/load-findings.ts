import { unitsOf } from "../../device/manifest.ts";
import { BUILT_IN } from "../../device/symbols.ts";
import { definedNames, sourceName } from "../../device/unit.ts";
import { runtimeName } from "../../loader/runtime.ts";
import { fileNames, list } from "../../text.ts";
import { type Finding, paths } from "../finding.ts";
import type { Loaded, Sharing } from "./loaded.ts";
import type { Weld } from "./weld.ts";

/** Faults between an image and the libraries whose code it holds. */
export function* againstLibraries(weld: Weld, loaded: Loaded): Iterable<Finding> {
  const { binary, members, runtime } = weld;
  const lost = unitsOf(weld).find((unit) => loaded.isLost(unit));
  if (lost) {
    yield {
      code: "stale-link",
      severity: "error",
      message: `${binary.name} was linked against ${sourceName(lost.id)} in ${lost.origin}, and no loaded library has that device code, so it stops when loaded.`,
      remedy: `Link ${binary.name} again, or put back the ${lost.origin} that it was linked against.`,
      files: [binary.path],
    };
  }
  for (const lower of new Set(members.flatMap((unit) => loaded.homeOf(unit)?.weld ?? []))) {
    if (!runtime || !lower.runtime || lower.runtime === runtime) continue;
    yield {
      code: "split-runtime",
      severity: "error",
      message: `${binary.name} and ${lower.name} share a device image, but one uses ${runtimeName(runtime)} and the other ${runtimeName(lower.runtime)}.`,
      remedy:
        "Link both again with Cuweld and one CUDA toolkit, so that they use one shared runtime.",
      files: paths([binary, lower.binary]),
    };
  }
}

/**
 * "joined": the two are registered afresh as one, provided that nothing has used CUDA yet. "apart":
 * they cannot be. "unseen": the later one has format 1, and does not find the earlier.
 */
export type Meeting = "joined" | "apart" | "unseen";

/** `mayCopy`: the unit is an adopted one, which goes on with a copy of its own where it must. */
export function secondCopy(
  { weld: late, other: early, unit: { id } }: Sharing,
  meeting: Meeting,
  mayCopy: boolean,
): Finding {
  const unit = [...late.arrivals, ...early.arrivals].find(({ unit }) => unit.id === id)?.unit;
  const names = list(unit ? definedNames(unit, "variable") : []);
  const subject = `${names ? `device variable ${names}` : "device variables"} of ${unit?.source() ?? sourceName(id)}`;
  const both = fileNames([early.binary, late.binary]);
  const { name } = late.binary;
  const messages = {
    joined: `${both} share the ${subject} only if ${name} is loaded before the first CUDA call. Later, ${mayCopy ? "it gets a copy of its own" : "the program stops with a message"}.`,
    apart: `The ${subject} would exist twice, in ${both}, which register their device code apart. ${mayCopy ? "They share that file's host variables." : `The program stops when ${name} is loaded.`}`,
    unseen: `The ${subject} would exist twice, in ${both}: ${name} has a manifest of format 1, and cannot join a later format that is loaded before it.`,
  };
  return {
    code: meeting === "joined" ? "load-before-use" : "variable-twice",
    severity: meeting === "joined" || (meeting === "apart" && mayCopy) ? "advice" : "error",
    message: messages[meeting],
    remedy:
      meeting === "unseen"
        ? `Link ${name} again with this version of Cuweld, or load it first.`
        : "Link both into one Cuweld binary. If two copies are intended, name the variable in the target property CUWELD_PRIVATE_DEVICE_VARIABLES.",
    files: paths([early.binary, late.binary]),
  };
}

/** No image holds the code of the whole group, so the driver links it at each start. */
export function driverLink(group: Weld[], loaded: Loaded, isProgram: boolean): Finding {
  const binaries = group.map(({ binary }) => binary);
  const stale = group.find((weld) => loaded.stale().has(weld));
  const cause = stale
    ? `${loaded.replaced(stale)?.origin} has changed since ${stale.binary.name} was linked`
    : `No binary has linked the device code of ${fileNames(binaries)} together`;
  const sealed = loaded.sealedIn(group)?.binary;
  if (sealed) {
    return {
      code: "stale-link",
      severity: "error",
      message: `${cause}. ${sealed.name} is sealed, so the driver cannot link it, and the program stops when it is loaded.`,
      remedy: `Link ${sealed.name} again; to allow this, with CUWELD_SEALED OFF.`,
      files: paths(binaries),
    };
  }
  const symbols = loaded.welds.flatMap(({ arrivals }) =>
    arrivals.map(({ unit }) => unit.symbols()),
  );
  const defined = new Set(
    symbols.flatMap((each) => each?.filter((s) => s.defined) ?? []).map(({ name }) => name),
  );
  const complete =
    symbols.every(Boolean) &&
    !loaded.welds.some(({ arrivals }) => arrivals.some(({ unit }) => unit.key)) &&
    !group.flatMap(unitsOf).some(({ place }) => /copy|given/.test(place));
  const missing = group
    .flatMap(({ arrivals }) => arrivals.flatMap(({ unit }) => unit.symbols() ?? []))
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
  return {
    code: "driver-link",
    severity: "advice",
    message: `${cause}. The driver links it at each start, without LTO.`,
    remedy: "For full speed, link the program again with Cuweld.",
    files: paths(binaries),
  };
}
