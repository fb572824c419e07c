import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const root: string = fileURLToPath(new URL("..", import.meta.url));

/** The working tree's files that git does not ignore, relative to the root. */
export async function listFiles(...patterns: string[]): Promise<string[]> {
  const { stdout } = await execa(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...patterns],
    { cwd: root },
  );
  return stdout.split("\0").filter((file) => file && existsSync(path.join(root, file)));
}
