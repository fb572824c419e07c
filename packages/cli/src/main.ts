import { UsageError } from "@cuweld/runner";
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCMakeDirCommand } from "./commands/cmake-dir.ts";
import { addInspectCommands } from "./commands/inspect.ts";
import { addTestCommand } from "./commands/test.ts";

const program = new Command("cuweld")
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride();
addTestCommand(program);
addInspectCommands(program);
addCMakeDirCommand(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UsageError) console.error(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
