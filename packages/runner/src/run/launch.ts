import type { Task } from "../job/task.ts";
import type { Ending } from "../process/execute.ts";
import type { Verdict } from "../result.ts";
import type { GpuShare } from "../schedule/gpus.ts";
import { sanitized } from "./sanitize.ts";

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
  const start = (ids: string[]): Promise<Ending> => {
    const env = { CUDA_VISIBLE_DEVICES: ids.join(","), ...program.env };
    const execute = (command: string[]): Promise<Ending> => task.execute(log, command, cwd, env);
    const watched = sanitizer && program.sanitize && ids.length > 0;
    return watched ? sanitized(sanitizer, argv, log, execute) : execute(argv);
  };
  const gpus = Math.min(share.gpus, gpuPool.size);
  if (gpus === 0) return start([]);
  if (task.built) task.cores.keep(0);
  return gpuPool.use({ ...share, gpus }, start);
}
