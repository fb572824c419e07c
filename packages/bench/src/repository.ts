import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

// This file and the bundle, dist/bench.mjs, lie equally deep.
export const repositoryRoot: string = resolve(fileURLToPath(import.meta.url), "../../../..");
export const modulesFolder: string = join(repositoryRoot, "cmake-modules");
export const testProjectsFolder: string = join(repositoryRoot, "test-projects");
