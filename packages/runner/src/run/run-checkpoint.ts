import type { Task } from "../job/task.ts";
import type { Verdict } from "../result.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { runCTest } from "./ctest.ts";
import { runProgram } from "./program.ts";

export async function runCheckpoint(task: Task, checkpoint: Checkpoint): Promise<Verdict[]> {
  task.step = checkpoint.step;
  const verdicts: Verdict[] = [];
  for (const run of checkpoint.runs) verdicts.push(await runProgram(task, checkpoint, run));
  const tests = await runCTest(task, checkpoint);
  return tests ? [...verdicts, tests] : verdicts;
}
