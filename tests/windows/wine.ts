import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";
import { attempt, type Outcome, which } from "./tools.ts";

/** Gives a function that runs a program in a wine prefix of its own, with DLLs from `dlls`. */
export function wineIn(prefix: string): (program: string, dlls?: string) => Promise<Outcome> {
  const env = { WINEPREFIX: prefix, WINEDEBUG: "-all" };
  afterAll(async () => {
    if (which("wineserver") && existsSync(join(prefix, "drive_c"))) {
      await execa("wineserver", ["--wait"], { env });
    }
  });
  return (program, dlls = "") => attempt("wine", [program], { env: { ...env, WINEPATH: dlls } });
}
