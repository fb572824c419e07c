import { existsSync } from "node:fs";
import path from "node:path";
import type { Result } from "../result.ts";
import { failureText, OUTCOME_TEXT, reasonText, summaryText } from "./text.ts";

/** Text that Markdown and HTML show as it is. */
function literal(text: string): string {
  return text.replace(/[&<>\\`*_~|[\]$@#\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Markdown for GITHUB_STEP_SUMMARY. */
export function stepSummary(results: Result[]): string {
  const failures = results
    .filter((result) => result.outcome === "failed")
    .map(
      (result) => `#### ${literal(result.name)}\n\n<pre>${literal(failureText(result))}</pre>\n`,
    );
  const rows = results.map((result) => {
    const cells = [result.name, OUTCOME_TEXT[result.outcome], reasonText(result)].map(literal);
    return `| ${cells.join(" | ")} | ${result.seconds.toFixed(1)} |`;
  });
  const header = ["| Case | Outcome | Reason | Seconds |", "| --- | --- | --- | ---: |"];
  return [`### cuweld test: ${summaryText(results)}\n`, ...failures, ...header, ...rows, ""].join(
    "\n",
  );
}

/** A workflow command that marks a failed case's file. */
export function annotation(result: Result): string {
  const caseFile = path.join(result.directory, "case.toml");
  const file = existsSync(caseFile) ? caseFile : path.join(result.directory, "CMakeLists.txt");
  const relative = path.relative(process.env.GITHUB_WORKSPACE ?? ".", file);
  const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  const message = failureText(result).replace(/[%\r\n]/g, encodeURIComponent);
  return `::error file=${property(relative)},title=${property(result.name)}::${message}`;
}
