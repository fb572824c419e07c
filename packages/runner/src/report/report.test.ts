import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { annotation, junitReport, stepSummary } from "../index.ts";

const name = 'a<b>&"|*,:%';
const base = { name, directory: "cases/a", cell: {}, seconds: 1 };
const failed = {
  ...base,
  outcome: "failed",
  stage: "build",
  reason: "x\n::stop",
  error: "</pre>\0]]>",
};
const results = [
  failed,
  { ...base, outcome: "not-run", reason: "no GPU" },
  { ...base, outcome: "passed" },
];

test("JUnit XML is well formed and keeps the user's text", () => {
  const xml = junitReport(results);
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml).not.toContain("\0");
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" });
  expect(parser.parse(xml).testsuites.testsuite).toMatchObject({
    failures: "1",
    skipped: "1",
    testcase: [
      { name, failure: { "#text": expect.stringContaining("</pre>\ufffd]]>") } },
      { skipped: { message: "built and registration checked, not run: no GPU" } },
      { name },
    ],
  });
});

test("the user's text cannot become Markdown or a workflow command", () => {
  const summary = stepSummary(results);
  expect(summary.match(/<\/?\w+>/g)).toEqual(["<pre>", "</pre>"]);
  const rows = summary.split("\n").filter((line) => line.startsWith("|"));
  expect(rows.map((row) => row.split("|").length)).toEqual([6, 6, 6, 6, 6]);
  expect(annotation(failed)).toMatch(
    /^::error file=[^,]*,title=a<b>&"\|\*%2C%3A%25::build: x%0A::stop.*$/,
  );
});
