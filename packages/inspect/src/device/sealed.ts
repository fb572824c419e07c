import { parseCode } from "./arch.ts";
import { type Code, NO_FATBIN } from "./fatbin.ts";
import type { Summary } from "./manifest.ts";
import type { DeviceSymbol } from "./symbols.ts";
import type { DeviceCode } from "./unit.ts";

/** The section in which a sealed binary keeps the addresses of its units' code, and no bytes. */
export const SEALED_SECTION = ".cuweld.sealed";

/** Stands for a unit's code: its architectures, kernels and variables. */
export function fromSummary({ codes, kernels, variables, inline, uses }: Summary): DeviceCode {
  const { bytes } = NO_FATBIN;
  const symbols = (names: string[], more: Partial<DeviceSymbol>): DeviceSymbol[] =>
    names.map((name) => ({
      name,
      kind: "variable",
      binding: name.startsWith("__nv_static_") ? "local" : "global",
      defined: true,
      blank: true,
      ...more,
    }));
  return {
    bytes,
    codes: codes
      .flatMap(parseCode)
      .map(
        (target): Code => ({ ...target, packing: "none", stored: bytes, size: 0, header: bytes }),
      ),
    symbols: () => [
      ...symbols(kernels, { kind: "kernel" }),
      ...symbols(variables, {}),
      ...symbols(inline, { binding: "weak" }),
      ...symbols(uses, { defined: false }),
    ],
  };
}
