import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import which from "which";
import { fault, type Tool } from "./catalogue.ts";

function findInstaller(): string | undefined {
  // A shell's micromamba or conda is often a function, with the program named by these variables.
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  return ["micromamba", MAMBA_EXE, "mamba", "conda", CONDA_EXE].find(
    (name) => name && which.sync(name, { nothrow: true }),
  );
}

async function install(installer: string, tool: Tool, prefix: string): Promise<void> {
  console.error(`Setting up ${tool.packages.join(" ")} from conda-forge in ${prefix}`);
  await rm(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const { failed } = await execa(
    installer,
    ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...tool.packages],
    { stdout: 2, stderr: "inherit", reject: false },
  );
  if (failed) {
    throw new Error(`${installer} failed, as it says above. Try again, or install ${tool.remedy}.`);
  }
}

/** Puts the tools on this process's PATH. Those that the machine lacks go in `store`, one folder each. */
export async function provide(tools: Tool[], store: string): Promise<void> {
  const installer = findInstaller();
  const lacking: string[] = [];
  for (const tool of tools) {
    const found = await fault(tool);
    if (!found) continue;
    const prefix = path.join(store, tool.program);
    // Written last, so that an interrupted setup starts over.
    const receipt = path.join(prefix, "complete");
    if (!existsSync(receipt)) {
      if (!installer) {
        lacking.push(`  ${tool.remedy}; found ${found}`);
        continue;
      }
      await install(installer, tool, prefix);
      await writeFile(receipt, "");
    }
    process.env.PATH = [path.join(prefix, "bin"), process.env.PATH].join(path.delimiter);
  }
  if (lacking.length > 0) {
    throw new Error(
      `Install:\n${lacking.join("\n")}\n` +
        `Or install micromamba, mamba or conda, and this command sets them up in ${store}.`,
    );
  }
}
