import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { configure, timeCMake, type Variables } from "../cmake.ts";
import { repositoryRoot, testProjectsFolder } from "../repository.ts";

export const TRACER_BUILDS = {
  "one file": { TRACER_BUILD: "one-file" },
  "plain RDC": { TRACER_BUILD: "plain-rdc" },
  static: { BUILD_SHARED_LIBS: "OFF" },
  shared: { BUILD_SHARED_LIBS: "ON" },
} satisfies Record<string, Variables>;

/** Commits the working tree, which need not be a git checkout, to a new repository. */
async function publish(repository: string): Promise<string> {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
  const options = [`--git-dir=${repository}`, `--work-tree=${repositoryRoot}`, ...identity];
  const git = execa({ cwd: repositoryRoot });
  await git`git init --bare --initial-branch=main ${repository}`;
  await git`git ${options} add --all`;
  await git`git ${options} commit --no-gpg-sign --no-verify --message=Snapshot`;
  return pathToFileURL(repository).href;
}

/** Copies the path tracer out of the checkout. The result builds it, and gives the program's path. */
export async function prepareTracer(
  scratch: string,
): Promise<(name: string, variables: Variables) => Promise<string>> {
  for (const name of ["common", "path-tracer"]) {
    cpSync(join(testProjectsFolder, name), join(scratch, name), { recursive: true });
  }
  const url = await publish(join(scratch, "cuweld.git"));
  return async (name, variables) => {
    const build = join(scratch, name);
    const common = { CMAKE_BUILD_TYPE: "Release", TRACER_CUWELD_URL: url };
    await configure(join(scratch, "path-tracer"), build, { ...common, ...variables });
    await timeCMake(["--build", build, "--parallel", "2"]);
    return join(build, "render");
  };
}
