import { type DoctorOptions, doctor, formatDoctor } from "@cuweld/inspect";
import type { Command } from "commander";
import { findModules } from "../modules.ts";
import { present } from "./inspect-output.ts";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("list the tools and GPUs, and try whether RDC and device LTO really link")
    .option("--cuda <compilers...>", "the CUDA compilers to try (default: the one CMake picks)")
    .option("--cmake <program>", "the CMake to use")
    .option("--cmake-dir <folder>", "Cuweld's CMake modules (default: the packaged ones)")
    .option("--json", "print JSON")
    .action((options: DoctorOptions & { cmakeDir?: string }, command: Command) => {
      const modules = options.cmakeDir ?? findModules();
      return present(command, () => doctor({ ...options, modules }), formatDoctor);
    });
}
