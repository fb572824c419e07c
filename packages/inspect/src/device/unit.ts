import { lazy } from "../lazy.ts";
import { linksFor } from "./arch.ts";
import type { Fatbin } from "./fatbin.ts";
import { type DeviceSymbol, deviceSymbols, readableCode } from "./symbols.ts";

/** A fatbin: the device code of one source file, or the image that a device link made. */
export interface DeviceCode extends Fatbin {
  symbols: () => DeviceSymbol[] | undefined;
}

/** A source file compiled with RDC. */
export interface Unit extends DeviceCode {
  id: string;
  /** The name of its source file. */
  source: () => string;
  /** Set in a sealed binary, which has only the manifest's summary of its code. */
  key?: string;
}

export const withSymbols = (fatbin: Fatbin): DeviceCode => ({
  ...fatbin,
  symbols: lazy(() => deviceSymbols(fatbin.codes)),
});

export const definedNames = (fatbin: DeviceCode, kind: DeviceSymbol["kind"]): string[] =>
  (fatbin.symbols() ?? []).filter((s) => s.defined && s.kind === kind).map(({ name }) => name);

/** Whether the host has anything to register for it. Device functions alone need nothing. */
export const needsRegistration = (fatbin: DeviceCode): boolean =>
  fatbin.symbols()?.some(({ defined, kind }) => defined && kind !== "function") ?? true;

/** Whether a unit has code for the architecture that the symbols of `image` are read from. */
export function isIn(unit: Unit, image: DeviceCode): boolean {
  const arch = readableCode(image.codes)?.arch ?? 0;
  return unit.codes.some((code) => linksFor(code, arch));
}

export const isDeviceRuntime = ({ id }: Unit): boolean => id.includes("_cuda_device_runtime_");

/**
 * nvcc's ids hold the file's name, with _ for each other sign: `_ecc639ef_7_left_cu_03821745` gives
 * left.cu. `stems` are names without their extensions, from elsewhere, that may restore those signs.
 */
export function sourceName(id: string, stems: () => string[] = () => []): string {
  const [, length, rest] = /_[0-9a-f]{8}_(\d+)_(.+)/.exec(id) ?? [];
  if (!rest) return `unit ${id}`;
  const [stem = "", extension] = rest.slice(0, Number(length)).split(/_(?=[^_]+$)/);
  const exact = stem.includes("_") && stems().find((each) => each.replace(/\W/g, "_") === stem);
  return extension ? `${exact || stem}.${extension}` : stem;
}
