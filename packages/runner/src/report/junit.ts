import { XMLBuilder } from "fast-xml-parser";
import { countOutcomes, type Result } from "../result.ts";
import { failureText, OUTCOME_TEXT, reasonText } from "./text.ts";

const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function testCase(result: Result): object {
  const { name, outcome, seconds } = result;
  const skipped = { $message: `${OUTCOME_TEXT[outcome]}: ${reasonText(result)}` };
  const failure = { $message: reasonText(result), "#text": failureText(result) };
  const detail = outcome === "failed" ? { failure } : outcome === "passed" ? {} : { skipped };
  return { $name: name, $classname: "cuweld", $time: seconds, ...detail };
}

export function junitReport(results: Result[]): string {
  const counts = countOutcomes(results);
  const testsuite = {
    $name: "cuweld",
    $tests: results.length,
    $failures: counts.failed,
    $errors: 0,
    $skipped: counts.skipped + counts["not-run"],
    $time: results.reduce((sum, result) => sum + result.seconds, 0).toFixed(3),
    testcase: results.map(testCase),
  };
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "$",
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const xml: string = builder.build({ testsuites: { testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.replace(NOT_XML, "\ufffd")}`;
}
