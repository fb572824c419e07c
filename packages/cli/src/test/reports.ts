import { appendFile, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import * as runner from "@cuweld/runner";

interface ReportOptions {
  json?: boolean;
  junit?: string;
}

/** Refuses a report that cannot be written before the builds, and leaves no stale one. */
export async function prepareReports({ junit }: ReportOptions): Promise<void> {
  if (!junit) return;
  try {
    await mkdir(path.dirname(junit), { recursive: true });
    await writeFile(junit, "");
  } catch (error) {
    throw new runner.UsageError(`--junit: ${(error as Error).message}`);
  }
}

export async function writeReports(
  results: runner.Result[],
  { json, junit }: ReportOptions,
): Promise<void> {
  const counts = runner.countOutcomes(results);
  if (json) console.log(JSON.stringify({ format: 1, counts, results }, null, 2));
  if (junit) await writeFile(junit, runner.junitReport(results));
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== "true") return;
  for (const result of results) {
    if (result.outcome === "failed") console.error(runner.annotation(result));
  }
  if (GITHUB_STEP_SUMMARY) await appendFile(GITHUB_STEP_SUMMARY, runner.stepSummary(results));
}
