import type { Process } from "../loader/process.ts";
import type { Program } from "./program.ts";

export interface Finding {
  code: string;
  severity: "error" | "advice";
  /** What is wrong, and why. */
  message: string;
  /** What to do, in plain CMake and with Cuweld. */
  remedy: string;
  files: string[];
}

/** One process, as the rules see it. */
export interface Subject {
  process: Process;
  programs: Program[];
  /** The compute capabilities that the program must run on, when the caller named any. */
  gpus: number[];
}

export type Rule = (subject: Subject) => Iterable<Finding>;

export const remedy = (plainCMake: string, withCuweld: string): string =>
  `Plain CMake: ${plainCMake}\nCuweld: ${withCuweld}`;

export const ADOPT =
  'configure with -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES="$(cuweld cmake-dir)/cuweld-adopt.cmake"';

export const paths = (files: { path: string }[]): string[] => [
  ...new Set(files.map(({ path }) => path)),
];
