import { cString, u64 } from "./bytes.ts";
import type { Elf } from "./elf.ts";

export const STT_OBJECT = 1;
export const STT_FUNC = 2;
export const STT_FILE = 4;

export interface ElfSymbol {
  name: string;
  /** Its place in the table, by which relocations and versions refer to it. */
  index: number;
  type: number;
  binding: "local" | "global" | "weak";
  other: number;
  defined: boolean;
  section: number;
  value: number;
  size: number;
}

/** The named symbols of a table; with `prefix`, only those whose names start with it. */
export function readSymbols(elf: Elf, table: ".symtab" | ".dynsym", prefix = ""): ElfSymbol[] {
  const header = elf.section(table);
  if (!header) return [];
  const names = elf.contents(elf.sections[header.link]).read();
  const wanted = Buffer.from(prefix);
  const symbols: ElfSymbol[] = [];
  if (!names.includes(wanted)) return symbols;
  let index = -1;
  elf.contents(header).eachRecord(24, (chunk, at) => {
    index += 1;
    const nameAt = chunk.readUInt32LE(at);
    if (!names[nameAt]) return;
    for (let i = 0; i < wanted.length; i += 1) if (names[nameAt + i] !== wanted[i]) return;
    const info = chunk.readUInt8(at + 4);
    const section = chunk.readUInt16LE(at + 6);
    symbols.push({
      name: cString(names, nameAt),
      index,
      type: info & 15,
      binding: (["local", "global"] as const)[info >> 4] ?? "weak",
      other: chunk.readUInt8(at + 5),
      defined: section !== 0,
      section,
      value: u64(chunk, at + 8),
      size: u64(chunk, at + 16),
    });
  });
  return symbols;
}
