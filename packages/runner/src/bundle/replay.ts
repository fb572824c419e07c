import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { Failure } from "../job/judge.ts";
import { mapCommand, mapValues } from "../job/placeholders.ts";
import { copySources } from "../job/sources.ts";
import type { Task } from "../job/task.ts";
import { findCMake } from "../matrix/toolchain.ts";
import type { Verdict } from "../result.ts";
import { runCheckpoint } from "../run/run-checkpoint.ts";
import { remove } from "../workspace.ts";
import { type Recording, snapshot } from "./record.ts";
import { type Moves, relocateFiles, relocateText } from "./relocate.ts";

/** What a bundle brings along from the machine that built it. */
export interface Luggage {
  source: { original: string; copy: string };
  libraryFolders: string[];
}

/** Runs a recording's programs, each snapshot in a temporary copy so that it stays as it is. */
export async function replay(
  task: Task,
  recording: Recording,
  snapshots: string,
  luggage?: Luggage,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const now = findCMake(luggage ? "cmake" : recording.cmake);
  const tools: Moves = [
    [recording.cmake, now.cmake],
    [recording.ctest, now.ctest],
  ];
  for (const [index, checkpoint] of recording.checkpoints.entries()) {
    const place = await mkdtemp(path.join(tmpdir(), "cw-"));
    try {
      const [tree, source] = [path.join(place, "t"), path.join(place, "s")];
      if (Buffer.byteLength(tree) > Buffer.byteLength(recording.tree)) {
        throw new Failure(`expected a TMPDIR shorter than ${recording.tree}, got ${tmpdir()}`);
      }
      const folders: Moves = [[recording.tree, tree]];
      await snapshot(path.join(snapshots, String(index)), tree);
      if (luggage) {
        await copySources(luggage.source.copy, source);
        folders.push([luggage.source.original, source]);
      }
      await relocateFiles(tree, folders, tools);
      const move = (text: string): string => relocateText(text, [...folders, ...tools]);
      const env = mapValues(checkpoint.env, move);
      if (luggage?.libraryFolders.length) {
        const given = env.LD_LIBRARY_PATH ?? process.env.LD_LIBRARY_PATH;
        env.LD_LIBRARY_PATH = luggage.libraryFolders.concat(given || []).join(path.delimiter);
      }
      const { cwd, runs, ctest } = checkpoint;
      const moved = {
        ...checkpoint,
        env,
        cwd: move(cwd),
        runs: runs.map((run) => mapCommand(run, move)),
        ctest: ctest && { ...ctest, program: move(ctest.program) },
      };
      verdicts.push(...(await runCheckpoint(task, moved)));
    } finally {
      await remove(place);
    }
  }
  return verdicts;
}
