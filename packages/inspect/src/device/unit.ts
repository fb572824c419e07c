import { lazy } from "../lazy.ts";
import type { Fatbin } from "./fatbin.ts";
import { type DeviceSymbol, deviceSymbols } from "./symbols.ts";

/** A fatbin: the device code of one source file, or the image that a device link made. */
export interface Unit extends Fatbin {
  symbols: () => DeviceSymbol[] | undefined;
}

/** A source file compiled with RDC. */
export interface Module extends Unit {
  id: string;
}

export const makeUnit = (fatbin: Fatbin): Unit => ({
  ...fatbin,
  symbols: lazy(() => deviceSymbols(fatbin.codes)),
});

export const definedNames = (unit: Unit, kind: DeviceSymbol["kind"]): string[] =>
  (unit.symbols() ?? []).filter((s) => s.defined && s.kind === kind).map(({ name }) => name);

/** Whether the host has anything to register for it. Device functions alone need nothing. */
export const needsRegistration = (unit: Unit): boolean =>
  unit.symbols()?.some(({ defined, kind }) => defined && kind !== "function") ?? true;

/** nvcc's ids hold the file's name: `_ecc639ef_7_left_cu_03821745` gives left.cu. */
export function sourceName(id: string): string {
  const [, length, rest] = /_[0-9a-f]{8}_(\d+)_(.+)/.exec(id) ?? [];
  return rest ? rest.slice(0, Number(length)).replace(/_([^_]+)$/, ".$1") : `module ${id}`;
}
