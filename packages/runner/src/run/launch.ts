import { existsSync } from "node:fs";
import { Failure } from "../job/judge.ts";
import type { Task } from "../job/task.ts";
import type { Ending } from "../process/execute.ts";
import { searchLog } from "../process/log.ts";
import type { Verdict } from "../result.ts";
import type { GpuShare } from "../schedule/gpus.ts";

const SANITIZER_ERRORS = "ERROR SUMMARY: [1-9]\\d* errors?";

export interface Program {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  share: GpuShare;
  sanitize: boolean;
}

export function withoutGpu({ session }: Task): Verdict {
  return { outcome: "not-run", reason: session.options.buildOnly ? "--build-only" : "no GPU" };
}

/** Starts a program that sees its share of the GPUs and no others. */
export function launch(task: Task, log: string, program: Program): Promise<Ending> {
  const { gpuPool, sanitizer } = task.session;
  const { argv, cwd, share } = program;
  const start = async (ids: string[]): Promise<Ending> => {
    const env = { CUDA_VISIBLE_DEVICES: ids.join(","), ...program.env };
    if (!sanitizer || !program.sanitize || ids.length === 0) {
      return task.execute(log, argv, cwd, env);
    }
    const report = log.replace(/\.log$/, "-sanitizer.log");
    const flags = ["--target-processes", "all", "--require-cuda-init", "no", "--log-file"];
    const wrapped = [sanitizer, ...flags, report.replaceAll("%", "%%"), ...argv];
    const ending = await task.execute(log, wrapped, cwd, env);
    if (ending.fault) return ending;
    if (!existsSync(report))
      throw new Failure("expected compute-sanitizer's report, got none", log);
    const [errors] = (await searchLog(report, [SANITIZER_ERRORS])).values();
    if (errors) throw new Failure(`expected nothing from compute-sanitizer, got ${errors}`, report);
    return ending;
  };
  const gpus = Math.min(share.gpus, gpuPool.size);
  return gpus === 0 ? start([]) : gpuPool.use({ ...share, gpus }, start);
}
