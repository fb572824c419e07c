import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { XMLParser } from "fast-xml-parser";
import { listFiles } from "../files.ts";
import { Failure, judge } from "../job/judge.ts";
import type { Task } from "../job/task.ts";
import { searchLog } from "../process/log.ts";
import type { Verdict } from "../result.ts";
import type { GpuShare } from "../schedule/gpus.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { launch, withoutGpu } from "./launch.ts";

/** Faults that show before a program looks for a GPU. */
const LOAD_FAULT =
  "error while loading shared libraries|symbol lookup error|cannot open shared object|^\\d+: Cuweld: (?!registered)|Could not find executable";

interface TestCase {
  name: string;
  status: "run" | "fail" | "notrun" | "disabled";
  skipped?: { message: string };
}

/** CTest runs one test at a time, so it needs the most that any cuweld_add_test asks for. */
async function largestShare(build: string): Promise<GpuShare> {
  const files = await listFiles(build, "**/cuweld-tests/needs.cmake");
  const text = (await Promise.all(files.map((file) => readFile(file, "utf8")))).join("");
  const needs = [...text.matchAll(/ (\d+) (\d+)\)$/gm)];
  const largest = (column: number): number[] => needs.map((need) => Number(need[column]));
  return { gpus: Math.max(1, ...largest(1)), percent: Math.max(25, ...largest(2)) };
}

async function readTests(junit: string): Promise<TestCase[]> {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    stopNodes: ["*.system-out"],
  });
  const tests = existsSync(junit) && parser.parse(await readFile(junit)).testsuite?.testcase;
  return [tests || []].flat().filter((test: TestCase) => test.status !== "disabled");
}

/** Gives nothing for a project that has no tests. */
export async function runCTest(task: Task, checkpoint: Checkpoint): Promise<Verdict | undefined> {
  const { ctest, cwd, env, deviceCode } = checkpoint;
  if (!ctest || !existsSync(path.join(cwd, "CTestTestfile.cmake"))) return undefined;
  const log = task.begin("run");
  const junit = log.replace(/\.log$/, ".xml");
  const argv = [ctest.program, "--verbose", "--parallel", "1", "--no-tests=ignore"];
  argv.push("--output-junit", junit, ...(ctest.configuration ? ["-C", ctest.configuration] : []));
  const share = await largestShare(cwd);
  const ending = await launch(task, log, { argv, cwd, env, share, sanitize: true });
  const tests = ending.fault ? [] : await readTests(junit);
  const available = task.session.gpuPool.size;
  if (available === 0 && deviceCode && tests.length > 0) {
    const [fault] = ending.status === 0 ? [] : (await searchLog(log, [LOAD_FAULT])).values();
    if (!fault) return withoutGpu(task);
  }
  const skipped = tests.filter((test) => test.skipped?.message.startsWith("SKIP_"));
  const failed = tests.filter((test) => test.status !== "run" && !skipped.includes(test));
  const names = (list: TestCase[]): string => list.map((test) => test.name).join(", ");
  if (failed.length > 0) {
    throw new Failure(`expected every CTest test to pass, got a failure of ${names(failed)}`, log);
  }
  await judge(ending);
  if (tests.length === 0) return undefined;
  if (ending.unwatched) return { outcome: "skipped", reason: ending.unwatched };
  if (skipped.length === 0) return { outcome: "passed" };
  const reason = `CTest skipped ${names(skipped)}`;
  if (skipped.length < tests.length) return { outcome: "passed", reason };
  if (available > 0 && share.gpus > available) {
    return { outcome: "skipped", reason: `needs ${share.gpus} GPUs, got ${available}` };
  }
  return { outcome: "not-run", reason };
}
