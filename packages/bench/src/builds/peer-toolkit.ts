import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";

function linkEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  const missing = readdirSync(from).filter((name) => !existsSync(join(to, name)));
  for (const name of missing) symlinkSync(join(from, name), join(to, name));
}

const systemNvcc = process.env.CUDACXX ?? "nvcc";

export async function toolkitFolder(): Promise<string> {
  const { stderr } = await execa(systemNvcc, ["--dryrun", "-c", "probe.cu"]);
  return resolve(/_HERE_=(.*)/.exec(stderr)?.[1] ?? "", "..");
}

/** Mirrors the toolkit in links, and returns the mirror's nvcc. */
export async function mirrorToolkit(mirror: string): Promise<string> {
  const toolkit = await toolkitFolder();
  for (const folder of ["bin", "nvvm", "."])
    linkEntries(join(toolkit, folder), join(mirror, folder));
  return join(mirror, "bin/nvcc");
}

/**
 * An nvcc with which plain CMake can do device LTO. A toolkit in the layout of NVIDIA's Python wheels
 * keeps libnvvm where nvlink does not look, so it is mirrored with that one mended.
 */
export async function peerCompiler(mirror: string): Promise<string> {
  const toolkit = await toolkitFolder();
  if (existsSync(join(toolkit, "nvvm/lib64"))) return systemNvcc;
  const nvcc = await mirrorToolkit(mirror);
  symlinkSync(join(toolkit, "lib"), join(mirror, "nvvm/lib64"));
  return nvcc;
}
