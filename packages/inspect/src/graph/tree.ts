import { list } from "../text.ts";
import type { Plan, PlannedProgram } from "./plans.ts";
import { kindOf, linkFacts, moduleLine, programFacts, programTitle } from "./wording.ts";

/** A line, then the lines under it. */
type Branch = string[];

const branch = (title: string, children: Branch[]): Branch => [
  title,
  ...children.flatMap((lines, index) => {
    const [first, others] = index === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return lines.map((line, row) => (row === 0 ? first : others) + line);
  }),
];

function programBranch(program: PlannedProgram): Branch {
  const names = new Map(program.modules.map(({ key, name }) => [key, name]));
  const modules = program.modules.map((module) => {
    const calls = list(module.calls.flatMap((key) => names.get(key) ?? []));
    return moduleLine(module, program) + (calls && `; uses ${calls}`);
  });
  return branch(programTitle(program), [
    ...programFacts(program).map((fact) => [fact]),
    branch(
      "modules",
      modules.sort().map((line) => [line]),
    ),
  ]);
}

export const asTree = (plans: Plan[]): string =>
  plans
    .map((plan) => {
      const children = [
        ...linkFacts(plan).map((fact) => [fact]),
        ...plan.programs.map(programBranch),
      ];
      return branch(`${plan.file} (${kindOf(plan)})`, children).join("\n");
    })
    .join("\n\n");
