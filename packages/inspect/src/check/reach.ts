import { STT_FUNC } from "../binary/symbols.ts";
import { definedNames, type Unit } from "../device/unit.ts";
import type { Binary } from "../loader/binary.ts";
import type { Process } from "../loader/process.ts";
import type { Program } from "./program.ts";
import { sharedSymbols } from "./shared-symbols.ts";

const USES_SYMBOL = /^cuda(Memcpy(To|From)Symbol|GetSymbol)/;

/** The ids of the units that `binary` holds in vain, because its calls go to another's copy. */
function supersededIds(process: Process, binary: Binary): string[] {
  return process.binaries
    .filter((other) => other !== binary && other.device().units.length > 0)
    .filter((other) =>
      sharedSymbols(binary, other, [STT_FUNC]).some(
        (name) => process.resolve(binary, name) === other,
      ),
    )
    .flatMap((other) => other.device().units.map(({ id }) => id));
}

/**
 * The units whose variables a program can touch: those that its kernels lead to, or all of them
 * when its host code looks variables up. A device link takes an archive's members used or not.
 */
export function reachedUnits(process: Process, { binary, registered }: Program): Set<Unit> {
  const units = registered.map(({ unit }) => unit);
  const superseded = new Set(supersededIds(process, binary));
  const live = units.filter(({ id }) => !superseded.has(id));
  const looksUp = registered.some(({ binary }) =>
    [...binary.symbols("cuda").values()].some(
      ({ name, defined }) => !defined && USES_SYMBOL.test(name),
    ),
  );
  if (units.some((unit) => unit.key || !unit.symbols())) return new Set(units);
  const definers = new Map(
    units.flatMap((unit) =>
      (unit.symbols() ?? [])
        .filter(({ defined }) => defined)
        .map(({ name }) => [name, unit] as const),
    ),
  );
  const reached = new Set(
    live.filter((unit) => looksUp || definedNames(unit, "kernel").length > 0),
  );
  for (const unit of reached) {
    for (const { name, defined } of unit.symbols() ?? []) {
      const definer = defined ? undefined : definers.get(name);
      if (definer) reached.add(definer);
    }
  }
  return reached;
}
