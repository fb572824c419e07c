import { UsageError } from "@cuweld/runner";
import type { Command } from "commander";
import { findModules } from "../modules.ts";

export function addCMakeDirCommand(program: Command): void {
  program
    .command("cmake-dir")
    .description("print the folder of Cuweld's CMake modules")
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) => {
      const cmakeDir = findModules();
      if (!cmakeDir) {
        throw new UsageError(
          "expected the @cuweld/cmake package or a checkout of Cuweld, got none",
        );
      }
      console.log(json ? JSON.stringify({ cmakeDir }) : cmakeDir);
    });
}
