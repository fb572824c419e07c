import { readSymbols, STT_FUNC, STT_OBJECT } from "../binary/symbols.ts";
import type { Binary } from "../loader/binary.ts";

/** Names that belong to the linker, the C and C++ libraries, or CUDA. */
const NOT_THE_USERS =
  /^(_[^Z]|_Z(T[VIS])?N?K?(S[tabsiod]|9__gnu|10__cxxabi)|_Z(n[wa]|d[la])|main$|cuweld)/;

/** The strong symbols that `library` exports and `host` defines too, of the given ELF types. */
export function sharedSymbols(
  library: Binary,
  host: Binary,
  types: number[] = [STT_FUNC, STT_OBJECT],
): string[] {
  const strong = (table: ".symtab" | ".dynsym", { elf }: Binary): string[] =>
    readSymbols(elf, table)
      .filter(
        ({ defined, binding, type }) => defined && binding === "global" && types.includes(type),
      )
      .map(({ name }) => name);
  const own = new Set(strong(".dynsym", library).filter((name) => !NOT_THE_USERS.test(name)));
  const table = host.isExecutable && host.elf.section(".symtab") ? ".symtab" : ".dynsym";
  return strong(table, host).filter((name) => own.has(name));
}
