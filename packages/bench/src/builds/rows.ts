import type { Variables } from "../cmake.ts";
import * as measures from "./measures.ts";
import { FUNCTION_STATEMENT, HOST_STATEMENT, KERNEL_STATEMENT } from "./sources.ts";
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
  /** The seconds that it may be beyond that. */
  allowance?: number;
  /** A program that has to be installed. */
  requires?: string;
}

const SEPARABLE = { CMAKE_CUDA_SEPARABLE_COMPILATION: "ON" };
const PEERS = {
  plain: { label: "CMake, no RDC", variables: {} },
  rdc: { label: "CMake, RDC", variables: SEPARABLE },
  lto: {
    label: "CMake, RDC and IPO",
    variables: { ...SEPARABLE, CMAKE_INTERPROCEDURAL_OPTIMIZATION: "ON" },
  },
};

function sides(variables: Variables, peer: keyof typeof PEERS): Pick<Row, "peer" | "cuweld"> {
  const { label, variables: more } = PEERS[peer];
  return {
    peer: { label, withCuweld: false, variables: { ...more, ...variables } },
    cuweld: { label: "Cuweld, static", withCuweld: true, variables },
  };
}

const { cleanBuild, kernelTime, edit, relink, configureTime } = measures;
const kernelEdit = (file: string): measures.Measure => edit(file, KERNEL_STATEMENT, " x += 5;");

/** A clean build and a kernel's edit against plain RDC and against CMake's LTO. */
function editRows(name: string, workload: WorkloadName, variables: Variables): Row[] {
  const file = workload === "thrust" ? "lib1.cu" : "lib0.cu";
  const rdc = { workload, ...sides(variables, "rdc") };
  const lto = { workload, ...sides(variables, "lto") };
  return [
    { name: `${name}/clean`, ...rdc, measure: cleanBuild, limit: 1.3 },
    { name: `${name}/lto/clean`, ...lto, measure: cleanBuild },
    { name: `${name}/kernels`, ...rdc, measure: kernelTime },
    { name: `${name}/lto/kernels`, ...lto, measure: kernelTime, limit: 1.05 },
    { name: `${name}/kernel-edit`, ...rdc, measure: kernelEdit(file), limit: 1.5 },
    { name: `${name}/lto/kernel-edit`, ...lto, measure: kernelEdit(file), limit: 1 / 15 },
  ];
}

function linkRows(name: string, workload: WorkloadName, variables: Variables): Row[] {
  const common = { workload, ...sides(variables, "rdc") };
  return [
    { name: `link/${name}`, ...common, measure: relink(false), limit: 1.5, allowance: 0.3 },
    { name: `link/${name}/first`, ...common, measure: relink(true) },
  ];
}

function sizeRows(variables: Variables): Row[] {
  const compressed = { ...variables, CMAKE_CUDA_FLAGS: "--compress-mode=size" };
  const shared = sides({ ...variables, BUILD_SHARED_LIBS: "ON" }, "plain");
  const program = { measure: measures.strippedSize("app0"), limit: 1 };
  const installed = { ...sides(variables, "rdc"), measure: measures.installedSize, limit: 1.3 };
  const sorters = { workload: "sorters", ...shared } as const;
  return [
    ...(["twelve", "twelve-one-variable", "thrust"] as const).flatMap((workload) => [
      { name: `size/${workload}`, workload, ...sides(variables, "lto"), ...program },
      { name: `size/${workload}/compressed`, workload, ...sides(compressed, "lto"), ...program },
      { name: `size/${workload}/installed`, workload, ...installed },
    ]),
    { name: "sorters/clean", ...sorters, measure: cleanBuild, limit: 1.15 },
    { name: "size/sorters", ...sorters, measure: measures.strippedSize("libgpu.so"), limit: 0.5 },
    { name: "sorters/kernel-edit", ...sorters, measure: kernelEdit("lib1.cu"), limit: 1.5 },
  ];
}

/** The main graph is built for several architectures, and the others for the GPU's alone. */
export function allRows(architectures: string, gpuArchitecture: string): Row[] {
  const several = { CMAKE_BUILD_TYPE: "Release", CMAKE_CUDA_ARCHITECTURES: architectures };
  const one = { ...several, CMAKE_CUDA_ARCHITECTURES: gpuArchitecture };
  const SHARED = { BUILD_SHARED_LIBS: "ON" };
  const wide = { workload: "wide", ...sides(one, "rdc") } as const;
  const shared = { ...wide, peer: wide.cuweld, cuweld: sides({ ...one, ...SHARED }, "rdc").cuweld };
  const debug = sides({ ...one, CMAKE_BUILD_TYPE: "Debug" }, "rdc");
  const heavy = { workload: "heavy-file", ...sides(one, "plain") } as const;
  const trees = sides({ ...one, ...SHARED }, "rdc");
  const launchers = {
    CMAKE_CUDA_COMPILER_LAUNCHER: "ccache",
    CMAKE_CXX_COMPILER_LAUNCHER: "ccache",
  };
  const hostEdit = edit("lib0.cu", HOST_STATEMENT, "\n totals.libraries += 2;");
  const functionEdit = edit("lib0.cu", FUNCTION_STATEMENT, " x += 5;");
  return [
    { name: "shared/clean", ...shared, measure: cleanBuild, limit: 2 },
    { name: "shared/kernels", ...shared, measure: kernelTime, limit: 1.05 },
    ...editRows("wide", "wide", one),
    { name: "wide/no-op", ...wide, measure: measures.idleCommands, limit: 0 },
    { name: "wide/host-edit", ...wide, measure: hostEdit, limit: 1.5 },
    { name: "wide/function-edit", ...wide, measure: functionEdit },
    ...(["one-variable", "virtual", "thrust", "tests"] as const).flatMap((workload) =>
      editRows(workload, workload, one),
    ),
    ...editRows("architectures", "main", several),
    ...sizeRows(one),
    { name: "heavy-file/kernel-edit", ...heavy, measure: kernelEdit("lib0.cu"), limit: 1 / 1.7 },
    { name: "debug", workload: "main", ...debug, measure: cleanBuild, limit: 1.1 },
    ...(["variables", "units", "symbols"] as const).flatMap((kind) => linkRows(kind, kind, one)),
    ...linkRows("200-libraries", "tree-200", one),
    ...([200, 2000] as const).flatMap((count) => {
      const common = { workload: `tree-${count}`, ...trees, limit: 1.3 } as const;
      return [
        { name: `configure/${count}`, ...common, measure: measures.freshConfigureTime },
        { name: `configure/${count}/again`, ...common, measure: configureTime(5) },
      ];
    }),
    {
      name: "ccache",
      workload: "small",
      ...sides({ ...one, ...launchers }, "rdc"),
      measure: measures.cacheMisses,
      limit: 0,
      requires: "ccache",
    },
  ];
}
