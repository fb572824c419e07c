import path from "node:path";
import type { BundleWriter } from "../bundle/pack.ts";
import { type Recording, snapshot } from "../bundle/record.ts";
import { replay } from "../bundle/replay.ts";
import { shortPath } from "../files.ts";
import { cellSettings } from "../matrix/expand.ts";
import { combine, type Result, type Verdict } from "../result.ts";
import { runCheckpoint } from "../run/run-checkpoint.ts";
import type { Session } from "../session.ts";
import { remove } from "../workspace.ts";
import { unmetRequirement } from "./requirements.ts";
import { Reuse } from "./reuse.ts";
import { settle } from "./settle.ts";
import { firstPlaces, type Prepared, setupFor } from "./setup.ts";
import { buildSteps } from "./steps.ts";
import { Task } from "./task.ts";

async function work(task: Task, job: Prepared, bundle?: BundleWriter): Promise<Verdict> {
  const { session } = task;
  const setup = setupFor(job, firstPlaces(job));
  const reason = await unmetRequirement(job.spec, job.toolchain, setup, session.detections);
  if (reason) return { outcome: "skipped", reason };

  const reuse = new Reuse(job);
  await reuse.load(session, session.options.fresh);
  const snapshots = path.join(job.folder, "snapshots");
  const { cmake, ctest } = job.toolchain;
  const earlier = reuse.earlier?.recording;
  const recording: Recording = earlier ?? { tree: job.tree, cmake, ctest, checkpoints: [] };
  const verdicts = earlier ? await replay(task, earlier, snapshots) : [];
  if (!earlier) {
    if (!reuse.earlier) await reuse.discard();
    await remove(snapshots);
    for await (const checkpoint of buildSteps(task, job, reuse)) {
      const count = recording.checkpoints.push(checkpoint);
      task.built = count === job.steps.length;
      if (task.built) task.cores.keep(1);
      if (reuse.scripted || bundle) await snapshot(job.tree, path.join(snapshots, `${count - 1}`));
      verdicts.push(...(await runCheckpoint(task, checkpoint)));
    }
    if (reuse.scripted) await reuse.save(recording);
  }
  await bundle?.add(job, recording, snapshots);
  return combine(verdicts);
}

export function runJob(
  session: Session,
  job: Prepared,
  width: number,
  bundle?: BundleWriter,
): Promise<Result> {
  const task = new Task(session, job.name, job.folder, job.spec.timeout);
  const selection = [
    shortPath(job.directory),
    ...(job.variant ? ["--variant", job.variant] : []),
    "--no-config",
    ...cellSettings(job.cell).flatMap((setting) => ["--with", setting]),
  ];
  return settle(task, job, selection, () => work(task, job, bundle), width);
}
