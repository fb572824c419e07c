import { expect, test } from "vitest";
import { archivesOf, isBinary } from "../graphs/graph.ts";
import { inScratch, range } from "../scratch.ts";
import { ARCHITECTURES, deviceCallees, HIDINGS, hasNamesakes } from "./design.ts";
import { generateDesign } from "./generate.ts";
import { runDifferential } from "./run.ts";
import { judge } from "./verdict.ts";

const designs = range(200).map(generateDesign);
const parts = designs.flatMap(({ targets }) => targets);
const count = (holds) => designs.filter(holds).length;

test("a seed always gives the same project", () => {
  expect(generateDesign(7)).toEqual(designs[7]);
});

test("200 seeds hold every trait, and CUB in a minority", () => {
  expect(new Set(parts.map((part) => part.architecture))).toEqual(new Set(ARCHITECTURES));
  expect(new Set(parts.flatMap((part) => part.hiding ?? []))).toEqual(new Set(HIDINGS));
  const common = {
    modules: ({ targets }) => targets.some(({ kind }) => kind === "MODULE"),
    mixed: ({ targets }) => ["rdc", "whole"].every((it) => targets.some(({ code }) => code === it)),
    namesakes: ({ targets }) => targets.filter(hasNamesakes).length > 1,
    deviceCalls: (design) => design.targets.some((it) => deviceCallees(design, it).length > 0),
    archiveTwice: (design) => {
      const held = design.targets.filter(isBinary).flatMap((it) => archivesOf(design, it));
      return new Set(held).size < held.length;
    },
  };
  for (const [name, holds] of Object.entries(common))
    expect(count(holds), name).toBeGreaterThan(50);
  const withCub = count(({ targets }) => targets.some(({ cub }) => cub));
  expect(withCub).toBeGreaterThan(10);
  expect(withCub).toBeLessThan(50);
});

const clean = { lines: ["result 1", "started", "result 2", "finished"] };
const disagreeing = (index) => ({ lines: clean.lines.with(index, "DISAGREEMENT of t0") });
const unbuilt = { failed: "build", lines: [] };

test.for([
  ["equal transcripts", clean, clean, "same"],
  ["another value", clean, { lines: clean.lines.with(2, "result 3") }, "failed"],
  ["only plain CMake builds", clean, unbuilt, "failed"],
  ["a crash at exit", clean, { ...clean, failed: "run" }, "failed"],
  ["a fault that check predicts", clean, { ...clean, predicted: { finished: "never" } }, "failed"],
  [
    "a fault at the start that check predicts",
    unbuilt,
    { ...clean, predicted: { started: "never", finished: "never" } },
    "failed",
  ],
  ["only plain CMake disagrees", disagreeing(0), clean, "mended"],
  ["both disagree at the start", disagreeing(0), disagreeing(0), "failed"],
  ["a crash at the start", unbuilt, { failed: "run", lines: [] }, "failed"],
  ["both disagree in a module", disagreeing(2), disagreeing(2), "neither"],
  ["neither builds", unbuilt, unbuilt, "neither"],
])("%s", ([, plain, adopted, outcome]) => {
  expect(judge(plain, adopted).outcome).toBe(outcome);
});

test("two seeds print the same adopted as with plain CMake", () =>
  inScratch(async (out) => {
    const verdicts = await runDifferential([2, 110], { out, jobs: 2 });
    expect(verdicts).toMatchObject([{ outcome: "same" }, { outcome: "same" }]);
  }));
