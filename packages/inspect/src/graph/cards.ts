import { count, list } from "../text.ts";
import type { Plan, PlannedProgram } from "./plans.ts";
import { kindOf, linkFacts, moduleLine, programFacts, programTitle } from "./wording.ts";

const MOST_MODULES = 10;

export interface Row {
  style: "fact" | "program" | "module";
  text: string;
}

/** One binary in a picture. */
export interface Card {
  id: string;
  title: string;
  kind: string;
  executable: boolean;
  rows: Row[];
  /** Ids of the libraries whose device code it takes, less those reached through another. */
  over: string[];
}

const rows = (style: Row["style"], texts: string[]): Row[] =>
  texts.map((text) => ({ style, text }));

function programRows(program: PlannedProgram): Row[] {
  const lower = program.modules.filter(({ place }) => place === "lower");
  const here = program.modules
    .filter(({ place }) => place !== "lower")
    .map((module) => moduleLine(module, program))
    .sort();
  const modules = here.slice(0, MOST_MODULES);
  if (here.length > MOST_MODULES) modules.push(`and ${here.length - MOST_MODULES} more`);
  if (lower.length > 0) {
    modules.push(
      `${count(lower.length, "module")} in ${list(lower.map(({ library }) => library).sort())}`,
    );
  }
  return [
    ...rows("program", [programTitle(program)]),
    ...rows("fact", programFacts(program)),
    ...rows("module", modules),
  ];
}

export function toCards(plans: Plan[]): Card[] {
  const below = plans.map((plan) => {
    const sonames = new Set(
      plan.programs.flatMap(({ modules }) => modules.map(({ library }) => library)),
    );
    const isTaken = ({ file, configuration }: Plan): boolean =>
      configuration === plan.configuration &&
      [...sonames].some((name) => name && `${file}.`.startsWith(`${name}.`));
    return plans.flatMap((other, index) => (other !== plan && isTaken(other) ? index : []));
  });
  return plans.map((plan, index) => {
    const all = below[index] ?? [];
    const indirect = new Set(all.flatMap((library) => below[library] ?? []));
    return {
      id: `binary${index}`,
      title: plan.file,
      kind: kindOf(plan),
      executable: plan.type === "EXECUTABLE",
      rows: [...rows("fact", linkFacts(plan)), ...plan.programs.flatMap(programRows)],
      over: all.filter((library) => !indirect.has(library)).map((library) => `binary${library}`),
    };
  });
}
