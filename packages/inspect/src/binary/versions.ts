import { type Bytes, cString } from "./bytes.ts";
import type { Elf } from "./elf.ts";

/** Offsets of the records of a list in which each record holds the distance to the next. */
function* chain(table: Bytes, start: number, nextField: number): Generator<number> {
  for (let at = start, next = 1; next > 0 && at < table.size; at += next) {
    yield at;
    next = table.read(at + nextField, 4).readUInt32LE();
  }
}

/** Gives a dynamic symbol's version, which tells libcudart.so.12's functions from 13's. */
export function readVersions(elf: Elf): (symbolIndex: number) => string | undefined {
  const strings = elf.contents(".dynstr").read();
  const names = new Map<number, string>();
  const defined = elf.contents(".gnu.version_d");
  for (const at of chain(defined, 0, 16)) {
    const record = defined.read(at, 20);
    const name = defined.read(at + record.readUInt32LE(12), 4).readUInt32LE();
    names.set(record.readUInt16LE(4), cString(strings, name));
  }
  const needed = elf.contents(".gnu.version_r");
  for (const file of chain(needed, 0, 12)) {
    for (const at of chain(needed, file + needed.read(file + 8, 4).readUInt32LE(), 12)) {
      const record = needed.read(at, 16);
      names.set(record.readUInt16LE(6), cString(strings, record.readUInt32LE(8)));
    }
  }
  // Indices 0 and 1 mean "no version".
  names.delete(0);
  names.delete(1);
  const indices = elf.contents(".gnu.version").read();
  return (index) =>
    index * 2 + 2 <= indices.length
      ? names.get(indices.readUInt16LE(index * 2) & 0x7fff)
      : undefined;
}
