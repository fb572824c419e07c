import { readFileSync } from "node:fs";
import pMap from "p-map";
import type { Variables } from "../cmake.ts";
import { gpuArchitecture, runKernels } from "../gpu.ts";
import { type Comparison, failedRow } from "../report.ts";
import { inScratch } from "../scratch.ts";
import { prepareTracer, TRACER_BUILDS } from "./build.ts";
import { compareImages } from "./images.ts";

interface Rendering {
  milliseconds: number;
  image: Uint8Array;
}

async function render(program: string, forceJit: boolean): Promise<Rendering | undefined> {
  const path = `${program}.ppm`;
  const run = await runKernels(program, [path], forceJit ? { CUDA_FORCE_PTX_JIT: "1" } : {});
  return run && { milliseconds: run.milliseconds, image: readFileSync(path) };
}

function measure(oneFile?: Rendering, other?: Rendering): Partial<Comparison> {
  if (!oneFile || !other) return { note: "built, not run: no GPU" };
  const { mean, outliers, withinRounding } = compareImages(oneFile.image, other.image);
  return {
    values: { peer: oneFile.milliseconds, cuweld: other.milliseconds },
    wrong: !withinRounding,
    note: `image: mean difference ${mean.toFixed(4)}, ${(100 * outliers).toFixed(3)}% over 2 levels`,
  };
}

/** Compares the path tracer's image and kernel time in each build with those of the one-file build. */
export function compareTracers(jobs: number): Promise<Comparison[]> {
  return inScratch(async (scratch) => {
    const build = await prepareTracer(scratch);
    const wanted = [await gpuArchitecture(), "unset"].flatMap((architecture) =>
      Object.entries(TRACER_BUILDS).map(([name, variables]) => ({ name, architecture, variables })),
    );
    const built = await pMap(
      wanted,
      async ({ name, architecture, variables }, index) => {
        const chosen: Variables =
          architecture === "unset" ? {} : { CMAKE_CUDA_ARCHITECTURES: architecture };
        const program = await build(`build-${index}`, { ...variables, ...chosen });
        return { name, architecture, program };
      },
      { concurrency: Math.ceil(jobs / 2) },
    );
    const rows: Comparison[] = [];
    for (const forceJit of [false, true]) {
      let oneFile: Rendering | undefined;
      for (const { name, architecture, program } of built) {
        const rendering = render(program, forceJit);
        if (name === "one file") {
          oneFile = await rendering;
          continue;
        }
        rows.push({
          work: `${name}, architecture ${architecture}${forceJit ? ", forced JIT" : ""}`,
          peer: "one file",
          unit: "ms",
          limit: name === "plain RDC" || forceJit ? undefined : 1.05,
          ...(await rendering.then((other) => measure(oneFile, other), failedRow)),
        });
      }
    }
    return rows;
  });
}
