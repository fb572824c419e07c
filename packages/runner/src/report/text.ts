import { shortPath } from "../files.ts";
import { countOutcomes, type Outcome, type Result } from "../result.ts";

export const OUTCOME_TEXT: Record<Outcome, string> = {
  passed: "passed",
  failed: "failed",
  skipped: "skipped",
  "not-run": "built and registration checked, not run",
};

/** Why a job ended as it did, in one line. */
export function reasonText({ outcome, stage, step, reason = "" }: Result): string {
  if (outcome !== "failed") return reason;
  return `${step ? `step "${step}", ` : ""}${stage}: ${reason}`;
}

/** The cause of a failure, its first real error, its log and the command that repeats it. */
export function failureText(result: Result): string {
  const { error, log, repeat } = result;
  const lines = [
    reasonText(result),
    error?.replace(/^/gm, "  | "),
    log && `log:    ${shortPath(log)}`,
    repeat && `repeat: ${repeat}`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function summaryText(results: Result[]): string {
  const parts = Object.entries(countOutcomes(results))
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count} ${OUTCOME_TEXT[outcome as Outcome]}`);
  return parts.join("; ") || "no cases in this shard";
}
