import { type ProjectFiles, range } from "../scratch.ts";
import { HARNESS, librarySource, programSource, runAllSource, type Style } from "./sources.ts";

/** A generated project. Library 0 is the lowest, and every executable links the last. */
export interface Workload extends Style {
  /** For each library, the lower ones that it links. Its device code calls into each. */
  links: number[][];
  executables: number;
  /** Whether each executable has a kernel of its own, and so a device link of its own. */
  ownKernels?: boolean;
}

/** The same sources and links, declared with Cuweld's commands or with CMake's. */
export function workloadFiles(workload: Workload, withCuweld: boolean): ProjectFiles {
  const { links, executables, ownKernels = false } = workload;
  const prefix = withCuweld ? "cuweld_" : "";
  const top = links.length - 1;
  const files: ProjectFiles = { "harness.h": HARNESS, "run-all.cpp": runAllSource(links.length) };
  const lines = ["cmake_minimum_required(VERSION 3.25)", "project(workload LANGUAGES CXX CUDA)"];
  if (withCuweld) lines.push("find_package(cuweld REQUIRED)");
  for (const [library, lower] of links.entries()) {
    const name = `lib${library}`;
    files[`${name}.cu`] = librarySource(library, lower, workload);
    lines.push(
      `${prefix}add_library(${name} ${name}.cu${library === top ? " run-all.cpp" : ""})`,
      `target_link_libraries(${name} PUBLIC ${lower.map((each) => `lib${each}`).join(" ")})`,
      `install(TARGETS ${name})`,
    );
  }
  for (const name of range(executables).map((index) => `app${index}`)) {
    const source = `${name}.${ownKernels ? "cu" : "cpp"}`;
    files[source] = programSource(name, top, ownKernels);
    lines.push(
      `${prefix}add_executable(${name} ${source})`,
      `target_link_libraries(${name} PRIVATE lib${top})`,
    );
  }
  return { ...files, "CMakeLists.txt": `${lines.join("\n")}\n` };
}
