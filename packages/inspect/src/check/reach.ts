import { definedNames, type Module } from "../device/unit.ts";
import type { Program } from "./program.ts";

const USES_SYMBOL = /^cuda(Memcpy(To|From)Symbol|GetSymbol)/;

/**
 * The modules whose variables a program can touch: those that its kernels lead to, or all of them
 * when its host code looks variables up. A device link takes an archive's members used or not.
 */
export function reachedModules({ registered }: Program): Set<Module> {
  const modules = registered.map(({ module }) => module);
  const looksUp = registered.some(({ binary }) =>
    [...binary.symbols("cuda").values()].some(
      ({ name, defined }) => !defined && USES_SYMBOL.test(name),
    ),
  );
  if (looksUp || modules.some((module) => !module.symbols())) return new Set(modules);
  const definers = new Map(
    modules.flatMap((module) =>
      (module.symbols() ?? [])
        .filter(({ defined }) => defined)
        .map(({ name }) => [name, module] as const),
    ),
  );
  const reached = new Set(modules.filter((module) => definedNames(module, "kernel").length > 0));
  for (const module of reached) {
    for (const { name, defined } of module.symbols() ?? []) {
      const definer = defined ? undefined : definers.get(name);
      if (definer) reached.add(definer);
    }
  }
  return reached;
}
