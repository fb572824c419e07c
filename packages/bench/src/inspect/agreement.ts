// Builds plain-CMake projects, and compares what `check` predicts with what the programs do.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { check, explain } from "@cuweld/inspect";
import { execa } from "execa";
import { markdownTable } from "markdown-table";
import pMap from "p-map";
import { configure } from "../cmake.ts";
import { gpuArchitecture } from "../gpu.ts";
import { installedLinkers } from "../graphs/run.ts";
import { FAULTS, graphSubjects, programsOf, projectSubjects, type Subject } from "./subjects.ts";

const VERDICTS = [
  "sound",
  "fault found",
  "MISS",
  "FALSE ALARM",
  "no GPU",
  "build explained",
  "build UNEXPLAINED",
] as const;
type Verdict = (typeof VERDICTS)[number];

async function judge(
  build: string,
  [program = "", ...load]: string[],
  arch: string,
  log: string,
): Promise<[Verdict, string]> {
  if (!existsSync(program)) {
    const [finding] = (await explain([log], { buildDir: build })).findings;
    return finding ? ["build explained", finding.code] : ["build UNEXPLAINED", log.slice(-400)];
  }
  // Given the folder, check finds the plugins by itself.
  const { findings } = await check([basename(program) === "app" ? build : program], {
    load,
    arch: [arch],
  });
  const errors = new Set(
    findings.filter(({ severity }) => severity === "error").map(({ code }) => code),
  );
  const run = await execa(program, load, { cwd: build, all: true, reject: false, timeout: 20_000 });
  const detail = `check: ${[...errors].join(" ") || "no error"}; run: ${run.signal ?? run.exitCode} ${run.all?.split("\n")[0]?.slice(0, 100)}`;
  if (run.exitCode === 77) return ["no GPU", detail];
  if (run.failed) return [errors.size > 0 ? "fault found" : "MISS", detail];
  return [errors.size > 0 ? "FALSE ALARM" : "sound", detail];
}

async function trial(subject: Subject, build: string, arch: string): Promise<Verdict[]> {
  await configure(subject.source, build, {
    CMAKE_CUDA_ARCHITECTURES: arch,
    CMAKE_BUILD_TYPE: subject.configuration,
  });
  const { all } = await execa("ninja", ["-C", build, "-j2", "-k0"], { all: true, reject: false });
  const verdicts: Verdict[] = [];
  for (const program of programsOf(build)) {
    const [verdict, detail] = await judge(build, program, arch, all ?? "");
    console.log(`${subject.name}/${basename(program[0] ?? "")}: ${verdict} (${detail})`);
    verdicts.push(verdict);
  }
  return verdicts;
}

export interface AgreementOptions {
  graphs: number;
  firstSeed: number;
  jobs: number;
}

/** Prints the counts, and returns whether `check` was always right. */
export async function measureAgreement(
  projects: string[],
  { graphs, firstSeed, jobs }: AgreementOptions,
  folder: string,
): Promise<boolean> {
  const arch = await gpuArchitecture();
  const subjects = [
    FAULTS,
    ...projectSubjects(projects),
    ...graphSubjects(firstSeed, graphs, await installedLinkers(), folder),
  ];
  const results = await pMap(
    subjects,
    (subject, index) => trial(subject, join(folder, `build-${index}`), arch),
    { concurrency: jobs },
  );
  const rows = [...new Set(subjects.map(({ set }) => set))].map((set) => {
    const verdicts = results.filter((_, index) => subjects[index]?.set === set).flat();
    return [
      set,
      ...VERDICTS.map((verdict) => String(verdicts.filter((each) => each === verdict).length)),
    ];
  });
  console.log(markdownTable([["", ...VERDICTS], ...rows]));
  return !results.flat().some((verdict) => /MISS|FALSE|UNEXPLAINED/.test(verdict));
}
