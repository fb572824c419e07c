import type { Command } from "commander";
import { addCheckCommand } from "./check.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addExplainCommand } from "./explain.ts";
import { addGraphCommand } from "./graph.ts";

export function addInspectCommands(program: Command): void {
  addCheckCommand(program);
  addExplainCommand(program);
  addGraphCommand(program);
  addDoctorCommand(program);
}
