import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";

function linkEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  const missing = readdirSync(from).filter((name) => !existsSync(join(to, name)));
  for (const name of missing) symlinkSync(join(from, name), join(to, name));
}

/**
 * An nvcc with which plain CMake can do device LTO. A toolkit in the layout of NVIDIA's Python wheels
 * keeps libnvvm where nvlink does not look, so it is mirrored in links with that one mended.
 */
export async function peerCompiler(mirror: string): Promise<string> {
  const nvcc = process.env.CUDACXX ?? "nvcc";
  const { stderr } = await execa(nvcc, ["--dryrun", "-c", "probe.cu"]);
  const toolkit = resolve(/_HERE_=(.*)/.exec(stderr)?.[1] ?? "", "..");
  if (existsSync(join(toolkit, "nvvm/lib64"))) return nvcc;
  for (const folder of ["bin", "nvvm", "."])
    linkEntries(join(toolkit, folder), join(mirror, folder));
  symlinkSync(join(toolkit, "lib"), join(mirror, "nvvm/lib64"));
  return join(mirror, "bin/nvcc");
}
