import type { Run } from "../case/schema.ts";

/** What is to be run after one step of a case, with every path spelled out. */
export interface Checkpoint {
  step?: string;
  cwd: string;
  env: Record<string, string>;
  /** Without device code, a result counts on a machine that has no GPU. */
  deviceCode: boolean;
  runs: Run[];
  /** Present if the CTest tests in `cwd` are to be run. */
  ctest?: { program: string; configuration: string };
}
