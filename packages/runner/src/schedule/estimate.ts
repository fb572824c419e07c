import { globSync } from "tinyglobby";
import type { Prepared } from "../job/setup.ts";
import type { Size } from "./order.ts";

const NAMED_ARCHITECTURES: Record<string, number> = { all: 12, "all-major": 6 };

function countSources(directory: string): number {
  const ignore = ["**/{CMakeFiles,node_modules}/**"];
  return globSync("**/*.{cu,c,cc,cpp,cxx}", { cwd: directory, ignore, followSymbolicLinks: false })
    .length;
}

/** Guesses each job's size from its files, before any is configured. Only speed depends on it. */
export function estimator(): (job: Prepared) => Size {
  const counts = new Map<string, number>();
  return ({ directory, toolchain, steps }) => {
    const count = counts.get(directory) ?? countSources(directory);
    counts.set(directory, count);
    const given = toolchain.variables.CMAKE_CUDA_ARCHITECTURES ?? "";
    const architectures = NAMED_ARCHITECTURES[given] ?? given.split(";").length;
    return {
      // A folder with fewer takes its sources from elsewhere.
      sources: Math.max(2, count),
      // In a small file, nvcc's work for the host outweighs that for one architecture.
      perSource: 0.6 + 0.4 * architectures,
      serial: steps.length,
      family: `${directory} ${given}`,
    };
  };
}
