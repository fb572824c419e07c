import type { Run } from "../case/schema.ts";
import { Failure, judge, mismatch } from "../job/judge.ts";
import type { Task } from "../job/task.ts";
import { searchLog } from "../process/log.ts";
import type { Verdict } from "../result.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { launch, withoutGpu } from "./launch.ts";

const NO_GPU_STATUS = 77;
const NO_GPU_MESSAGE =
  "no CUDA-capable device|CUDA driver version is insufficient|CUDA driver is a stub|cudaError(NoDevice|InsufficientDriver)";

export async function runProgram(task: Task, checkpoint: Checkpoint, run: Run): Promise<Verdict> {
  const available = task.session.gpuPool.size;
  if (run.gpu && available > 0 && run.gpus > available) {
    return { outcome: "skipped", reason: `needs ${run.gpus} GPUs, got ${available}` };
  }
  const ending = await launch(task, task.begin("run"), {
    argv: [run.program, ...run.args],
    cwd: checkpoint.cwd,
    env: { ...checkpoint.env, ...run.env },
    share: run,
    sanitize: run.gpu && run.fails === undefined,
  });
  const gaveUp = ending.status === NO_GPU_STATUS && run.exit !== NO_GPU_STATUS;
  if (gaveUp && (available > 0 || !run.gpu)) {
    const wanted = run.gpu ? "the program to use the GPU" : "a result without a GPU";
    throw new Failure(`expected ${wanted}, got exit status 77 (no GPU)`, ending.log);
  }
  if (available > 0 || !run.gpu || ending.fault) {
    await judge(ending, run);
    return ending.unwatched
      ? { outcome: "skipped", reason: ending.unwatched }
      : { outcome: "passed" };
  }
  if (gaveUp || (await searchLog(ending.log, [NO_GPU_MESSAGE])).size > 0) return withoutGpu(task);
  const problem = await mismatch(ending, run);
  if (problem) throw new Failure(problem, ending.log);
  // A program that ignores CUDA's errors succeeds without having launched anything.
  return checkpoint.deviceCode && run.fails === undefined
    ? withoutGpu(task)
    : { outcome: "passed" };
}
