import type { Variables } from "../cmake.ts";
import * as measures from "./measures.ts";
import type { WorkloadName } from "./workload.ts";

/** One way to build a workload. */
export interface Side {
  label: string;
  withCuweld: boolean;
  variables: Variables;
}

export interface Row {
  name: string;
  workload: WorkloadName;
  peer: Side;
  cuweld: Side;
  measure: measures.Measure;
  /** The most that Cuweld's figure may be, as a multiple of the peer's. */
  limit?: number;
  /** A program that has to be installed. */
  requires?: string;
}

const SEPARABLE = { CMAKE_CUDA_SEPARABLE_COMPILATION: "ON" };
const IPO = { CMAKE_INTERPROCEDURAL_OPTIMIZATION: "ON" };

function sides(variables: Variables, lto: boolean): Pick<Row, "peer" | "cuweld"> {
  return {
    peer: {
      label: lto ? "CMake, RDC and IPO" : "CMake, RDC",
      withCuweld: false,
      variables: { ...SEPARABLE, ...(lto ? IPO : {}), ...variables },
    },
    cuweld: { label: "Cuweld, static", withCuweld: true, variables },
  };
}

/** The main graph is built for several architectures, and the others for the GPU's alone. */
export function allRows(jobs: number, architectures: string, gpuArchitecture: string): Row[] {
  const several = { CMAKE_BUILD_TYPE: "Release", CMAKE_CUDA_ARCHITECTURES: architectures };
  const one = { ...several, CMAKE_CUDA_ARCHITECTURES: gpuArchitecture };
  const SHARED = { BUILD_SHARED_LIBS: "ON" };
  const main = { workload: "main", ...sides(several, true) } as const;
  const shared = {
    ...main,
    peer: main.cuweld,
    cuweld: sides({ ...several, ...SHARED }, true).cuweld,
  };
  const debug = { ...main, ...sides({ ...several, CMAKE_BUILD_TYPE: "Debug" }, false) };
  const trees = sides({ ...one, ...SHARED }, false);
  const launchers = {
    CMAKE_CUDA_COMPILER_LAUNCHER: "ccache",
    CMAKE_CXX_COMPILER_LAUNCHER: "ccache",
  };
  const { cleanBuild, kernelTime, hostEdit, configureTime } = measures;
  const untuned = (["own-kernels", "chain", "fan", "thrust"] as const).flatMap((workload) => [
    { name: `untuned/${workload}`, workload, ...sides(one, true), measure: cleanBuild },
    { name: `untuned/${workload}/kernels`, workload, ...sides(one, true), measure: kernelTime },
  ]);
  return [
    { name: "clean", ...main, measure: cleanBuild, limit: 1 / 2 },
    { name: "clean/kernels", ...main, measure: kernelTime, limit: 1.05 },
    { name: "no-op", ...main, measure: measures.idleCommands, limit: 0 },
    { name: "host-edit", ...main, measure: hostEdit(false), limit: 1 / 8 },
    { name: "host-edit/moved-lines", ...main, measure: hostEdit(true), limit: 1 / 8 },
    {
      name: "one-executable",
      ...main,
      workload: "single",
      measure: cleanBuild,
      limit: jobs < 16 ? 1 : 1 / 2,
    },
    { name: "shared", ...shared, measure: cleanBuild, limit: 2 },
    { name: "shared/kernels", ...shared, measure: kernelTime, limit: 1.05 },
    { name: "debug", ...debug, measure: cleanBuild, limit: 1.1 },
    {
      name: "configure/200",
      workload: "tree-200",
      ...trees,
      measure: measures.freshConfigureTime,
      limit: 1.3,
    },
    { name: "configure/200/again", workload: "tree-200", ...trees, measure: configureTime(3) },
    {
      name: "configure/2000",
      workload: "tree-2000",
      ...trees,
      measure: measures.freshConfigureTime,
    },
    { name: "configure/2000/again", workload: "tree-2000", ...trees, measure: configureTime(1) },
    {
      name: "ccache",
      workload: "small",
      ...sides({ ...one, ...launchers }, false),
      measure: measures.cacheMisses,
      limit: 0,
      requires: "ccache",
    },
    ...untuned,
  ];
}
