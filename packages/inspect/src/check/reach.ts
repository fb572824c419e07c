import { STT_FUNC } from "../binary/symbols.ts";
import { definedNames, type Module } from "../device/unit.ts";
import type { Binary } from "../loader/binary.ts";
import type { Process } from "../loader/process.ts";
import type { Program } from "./program.ts";
import { sharedSymbols } from "./shared-symbols.ts";

const USES_SYMBOL = /^cuda(Memcpy(To|From)Symbol|GetSymbol)/;

/** The ids of the modules that `binary` holds in vain, because its calls go to another's copy. */
function supersededIds(process: Process, binary: Binary): string[] {
  return process.binaries
    .filter((other) => other !== binary && other.device().modules.length > 0)
    .filter((other) =>
      sharedSymbols(binary, other, [STT_FUNC]).some(
        (name) => process.resolve(binary, name) === other,
      ),
    )
    .flatMap((other) => other.device().modules.map(({ id }) => id));
}

/**
 * The modules whose variables a program can touch: those that its kernels lead to, or all of them
 * when its host code looks variables up. A device link takes an archive's members used or not.
 */
export function reachedModules(process: Process, { binary, registered }: Program): Set<Module> {
  const modules = registered.map(({ module }) => module);
  const superseded = new Set(supersededIds(process, binary));
  const live = modules.filter(({ id }) => !superseded.has(id));
  const looksUp = registered.some(({ binary }) =>
    [...binary.symbols("cuda").values()].some(
      ({ name, defined }) => !defined && USES_SYMBOL.test(name),
    ),
  );
  if (modules.some((module) => !module.symbols())) return new Set(modules);
  const definers = new Map(
    modules.flatMap((module) =>
      (module.symbols() ?? [])
        .filter(({ defined }) => defined)
        .map(({ name }) => [name, module] as const),
    ),
  );
  const reached = new Set(
    live.filter((module) => looksUp || definedNames(module, "kernel").length > 0),
  );
  for (const module of reached) {
    for (const { name, defined } of module.symbols() ?? []) {
      const definer = defined ? undefined : definers.get(name);
      if (definer) reached.add(definer);
    }
  }
  return reached;
}
