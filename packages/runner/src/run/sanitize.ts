import { existsSync } from "node:fs";
import { readState } from "../files.ts";
import { Failure } from "../job/judge.ts";
import type { Ending } from "../process/execute.ts";
import { searchLog } from "../process/log.ts";

const COMPLAINT = "^=+ (ERROR SUMMARY: [1-9]|Error: (?!Target application terminated before)).*";

/**
 * Runs a command under compute-sanitizer. The sanitizer can exit with 0 without having started the
 * command, so a shell inside it writes down the command's own exit status.
 */
export async function sanitized(
  sanitizer: string,
  argv: string[],
  log: string,
  execute: (argv: string[]) => Promise<Ending>,
): Promise<Ending> {
  const report = log.replace(/\.log$/, "-sanitizer.log");
  const statusFile = log.replace(/\.log$/, ".status");
  const ending = await execute([
    ...[sanitizer, "--target-processes", "all", "--require-cuda-init", "no"],
    ...["--log-file", report.replaceAll("%", "%%")],
    ...["/bin/sh", "-c", '"$@"; echo $? >"$0"', statusFile, ...argv],
  ]);
  if (ending.fault) return ending;
  const status = await readState<number>(statusFile);
  if (status === undefined || !existsSync(report)) {
    const where = existsSync(report) ? report : log;
    throw new Failure("expected compute-sanitizer to run the program, got no sign of it", where);
  }
  const complaint = (await searchLog(report, [COMPLAINT])).get(COMPLAINT)?.replace(/^=+ /, "");
  if (complaint?.includes("CUDA initialized before the Sanitizer")) {
    return { ...ending, status, unwatched: "it uses CUDA before compute-sanitizer can attach" };
  }
  if (complaint) {
    throw new Failure(`expected nothing from compute-sanitizer, got ${complaint}`, report);
  }
  return { ...ending, status };
}
