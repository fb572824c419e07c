// Fails unless the CMake modules and every package state one version.
import { root } from "../checkout.ts";
import { disagreements } from "./versions.ts";

for (const line of await disagreements(root)) {
  console.error(line);
  process.exitCode = 1;
}
