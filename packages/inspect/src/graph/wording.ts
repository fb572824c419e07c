import { basename } from "node:path";
import { count, list } from "../text.ts";
import type { Plan, PlannedProgram } from "./plans.ts";

export const kindOf = ({ type, configuration }: Plan): string =>
  [type.toLowerCase().replace("_", " "), configuration].filter(Boolean).join(", ");

export const linkFacts = ({ runtime, runtimeWhy, grouped, keptLibraries }: Plan): string[] => [
  `runtime ${runtime}: ${runtimeWhy}`,
  ...(grouped ? ["libraries in one link group, so that their order does not matter"] : []),
  ...(keptLibraries.length > 0
    ? [
        `kept despite --as-needed, for device code: ${list(keptLibraries.map((path) => basename(path)))}`,
      ]
    : []),
];

export const programTitle = ({ modules, codes }: PlannedProgram): string =>
  `device program: ${count(modules.length, "module")} for ${codes.join(" ")}`;

export const programFacts = ({ why, coveredBy, lto, ltoWhy }: PlannedProgram): string[] => [
  why,
  coveredBy
    ? `no link of its own: uses the image in ${coveredBy} (LTO ${lto})`
    : `LTO ${lto}: ${ltoWhy}`,
];

export function moduleLine(
  module: PlannedProgram["modules"][number],
  { lto }: PlannedProgram,
): string {
  const { name, place, library, variables, optimised } = module;
  const notes = [
    place === "lower" && `in ${library}`,
    place === "copy" && `copied${library && ` from ${library}`}`,
    variables.length > 0 && `holds ${list(variables)}`,
    lto === "partial" && !optimised && "outside LTO",
  ];
  return [name, ...notes.filter(Boolean)].join("; ");
}
