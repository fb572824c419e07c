import { execa } from "execa";
import semver from "semver";

export interface Tool {
  /** Answers `--version`. */
  program: string;
  /** The versions that will do, as a semver range. */
  versions?: string;
  /** What conda-forge has in its place. */
  packages: string[];
  /** What to install by hand. */
  remedy: string;
}

const HOST_COMPILER: string[] = ["gcc=13", "gxx=13", "binutils"];

const BUILD: Tool[] = [
  {
    program: "nvcc",
    // With a host compiler that this nvcc accepts; the system's may be too new.
    packages: ["cuda-nvcc>=12.6,<13.1", ...HOST_COMPILER],
    remedy: "the CUDA Toolkit, 12 or 13, with nvcc on PATH (it needs no GPU)",
  },
  { program: "c++", packages: HOST_COMPILER, remedy: "a C++ compiler, such as g++" },
  {
    program: "cmake",
    versions: ">=3.25",
    packages: ["cmake>=3.25,<4.5"],
    remedy: "CMake 3.25 or later",
  },
  { program: "ninja", versions: ">=1.10", packages: ["ninja"], remedy: "Ninja 1.10 or later" },
  { program: "make", packages: ["make"], remedy: "GNU Make" },
];

// Each release of gersemi formats a little differently.
const FORMAT: Tool[] = [
  { program: "gersemi", versions: "0.24", packages: ["gersemi=0.24"], remedy: "gersemi 0.24" },
];

export const TOOL_SETS: Record<string, Tool[]> = { build: BUILD, format: FORMAT };

/** What is wrong with the copy on PATH, if anything. */
export async function fault({ program, versions }: Tool): Promise<string | undefined> {
  const { failed, stdout } = await execa(program, ["--version"], { reject: false });
  if (failed) return `no working ${program}`;
  const version = semver.coerce(stdout) ?? "of no known version";
  return !versions || semver.satisfies(version, versions) ? undefined : `${program} ${version}`;
}
