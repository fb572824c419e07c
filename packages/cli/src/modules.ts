import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packagedModules } from "@cuweld/runner";

function inCheckout(folder: string): string | undefined {
  const modules = path.join(folder, "cmake-modules");
  if (existsSync(path.join(modules, "cuweld-config.cmake"))) return modules;
  return path.dirname(folder) === folder ? undefined : inCheckout(path.dirname(folder));
}

/** The @cuweld/cmake package; for the lone bundle, the checkout that it lies or is started in. */
export function findModules(): string | undefined {
  return (
    packagedModules() ??
    inCheckout(path.dirname(fileURLToPath(import.meta.url))) ??
    inCheckout(process.cwd())
  );
}
