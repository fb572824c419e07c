import path from "node:path";
import { escapePattern, readState, shortPath } from "../files.ts";
import { settle } from "../job/settle.ts";
import { folderName, Task } from "../job/task.ts";
import { type Selection, selectJobs } from "../plan.ts";
import { combine, type Result } from "../result.ts";
import type { Session } from "../session.ts";
import { UsageError } from "../usage-error.ts";
import { BUNDLE_FORMAT, type Manifest, type Packed } from "./pack.ts";
import { replay } from "./replay.ts";

export interface BundledJob extends Result {
  bundle: string;
  packed?: Packed;
}

export async function readBundle(folder: string, selection: Selection = {}): Promise<BundledJob[]> {
  const manifest = await readState<Manifest>(path.join(folder, "bundle.json"));
  if (manifest?.format !== BUNDLE_FORMAT) {
    const got = manifest ? `format ${manifest.format}` : "no readable bundle.json";
    throw new UsageError(`${folder}: expected a bundle of format ${BUNDLE_FORMAT}, got ${got}`);
  }
  const bundle = path.resolve(folder);
  const jobs = manifest.jobs.map(({ result, packed }) => ({ ...result, bundle, packed }));
  return jobs.length > 0 ? selectJobs(jobs, selection) : [];
}

/** Runs one job of a bundle. One that failed or was skipped when it was built stays so. */
export async function runBundled(session: Session, job: BundledJob): Promise<Result> {
  const { bundle, packed, ...built } = job;
  if (!packed) {
    session.options.onResult?.(built);
    return built;
  }
  const folder = path.join(bundle, "packed", folderName(job));
  const work = path.join(session.out, "bundled", folderName(job));
  const task = new Task(session, job.name, work, packed.timeout);
  const luggage = {
    source: { original: job.directory, copy: path.join(folder, "source") },
    libraryFolders: packed.libraryFolders.map((each) => path.join(bundle, each)),
  };
  const filter = `^${escapePattern(job.name)}$`;
  return settle(task, job, ["--run-only", shortPath(bundle), "--filter", filter], async () =>
    combine(await replay(task, packed.recording, folder, luggage)),
  );
}
