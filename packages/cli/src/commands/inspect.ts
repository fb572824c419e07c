import type { Command } from "commander";
import { addCheckCommand } from "./check.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addExplainCommand } from "./explain.ts";

export function addInspectCommands(program: Command): void {
  addCheckCommand(program);
  addExplainCommand(program);
  addDoctorCommand(program);
}
