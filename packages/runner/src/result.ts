import type { Cell } from "./matrix/config.ts";

/** "not-run": built and its registration checked, but there was no GPU to run it on. */
export type Outcome = "passed" | "failed" | "skipped" | "not-run";

export type Stage = "prepare" | "configure" | "build" | "install" | "check" | "command" | "run";

export interface Verdict {
  outcome: Outcome;
  reason?: string;
  stage?: Stage;
  step?: string;
  /** The first real error in the log. */
  error?: string;
  log?: string;
}

export interface Result extends Verdict {
  name: string;
  directory: string;
  variant?: string;
  cell: Cell;
  seconds: number;
  /** A shell command that repeats a failed job. */
  repeat?: string;
}

export function countOutcomes(results: Result[]): Record<Outcome, number> {
  const counts = { passed: 0, failed: 0, skipped: 0, "not-run": 0 };
  for (const { outcome } of results) counts[outcome]++;
  return counts;
}

/** One verdict for several programs: passed only if none was left out. */
export function combine(verdicts: Verdict[]): Verdict {
  const first = (outcome: Outcome): Verdict | undefined =>
    verdicts.find((verdict) => verdict.outcome === outcome);
  if (verdicts.length === 0) return { outcome: "passed", reason: "nothing to run" };
  const noted = verdicts.find((verdict) => verdict.reason);
  return first("not-run") ?? first("skipped") ?? noted ?? { outcome: "passed" };
}
