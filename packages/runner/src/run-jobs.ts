import { BundleWriter } from "./bundle/pack.ts";
import { type BundledJob, runBundled } from "./bundle/run-bundle.ts";
import { runJob } from "./job/run-job.ts";
import { type Prepared, prepare } from "./job/setup.ts";
import type { Job } from "./plan.ts";
import type { Result } from "./result.ts";
import { openSession, type RunOptions, type Session } from "./session.ts";

/** Waits for every job, so that none is still at work when an interrupted run returns. */
async function finish(session: Session, pending: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(pending);
  session.objects.close();
  return Promise.all(pending);
}

/** Settles each job's toolchain, and tells the session which ones are worth sharing. */
export function prepareAll(session: Session, jobs: Job[]): Prepared[] {
  const prepared = jobs.map((job) => prepare(session, job));
  for (const { toolchain, spec, steps } of prepared) {
    for (const step of steps.filter((each) => each.project)) {
      const variables = { ...toolchain.variables, ...spec.variables, ...step.variables };
      session.detections.announce({
        ...toolchain,
        variables,
        env: { ...toolchain.env, ...spec.env },
      });
    }
  }
  return prepared;
}

/**
 * The longest first, so that the cores stay busy to the end. The jobs of one folder are spread out,
 * so that none waits for an object that another is compiling.
 */
export function startOrder(jobs: Prepared[]): Prepared[] {
  const counts = new Map<string, number>();
  return jobs
    .map((job) => {
      const turn = counts.get(job.directory) ?? 0;
      counts.set(job.directory, turn + 1);
      return { job, turn };
    })
    .sort((a, b) => b.job.steps.length - a.job.steps.length || a.turn - b.turn)
    .map(({ job }) => job);
}

/** Builds and runs the jobs. The results are in their order. */
export async function runJobs(jobs: Job[], options: RunOptions = {}): Promise<Result[]> {
  const bundle = options.buildOnly ? new BundleWriter(options.buildOnly) : undefined;
  const session = await openSession(options);
  await bundle?.clear();
  const prepared = prepareAll(session, jobs);
  const started = new Map(startOrder(prepared).map((job) => [job, runJob(session, job, bundle)]));
  const results = await finish(
    session,
    prepared.flatMap((job) => started.get(job) ?? []),
  );
  await bundle?.finish(results);
  return results;
}

/** Runs the jobs of a bundle, and builds nothing. */
export async function runBundle(jobs: BundledJob[], options: RunOptions = {}): Promise<Result[]> {
  const session = await openSession(options);
  return finish(
    session,
    jobs.map((job) => runBundled(session, job)),
  );
}
