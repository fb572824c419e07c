import { dirname, resolve } from "node:path";
import type { Bytes, Files } from "./bytes.ts";
import { ELF64_MAGIC, Elf } from "./elf.ts";

const THIN_MAGIC = "!<thin>\n";

export const isArchive = (bytes: Bytes): boolean =>
  bytes.startsWith("!<arch>\n") || bytes.startsWith(THIN_MAGIC);

/** The ELF members of an archive, named `libx.a(member.o)`, or else the file itself. */
export function readObjects(bytes: Bytes, files: Files): Elf[] {
  if (!isArchive(bytes)) return [new Elf(bytes)];
  const thin = bytes.startsWith(THIN_MAGIC);
  const objects: Elf[] = [];
  let longNames = "";
  for (let at = 8; at < bytes.size; at += at % 2) {
    const header = bytes.read(at, 60).toString("latin1");
    const size = Number(/^.{48}(\d+) *`\n$/s.exec(header)?.[1]);
    if (Number.isNaN(size)) throw bytes.corrupt(`expected a member's header at offset ${at}`);
    const field = header.slice(0, 16).trimEnd();
    at += 60;
    if (["/", "//", "/SYM64/"].includes(field)) {
      const table = bytes.slice(at, size);
      if (field === "//") longNames = table.read().toString("latin1");
      at += size;
      continue;
    }
    const start = Number(field.slice(1));
    const stored = field.startsWith("/")
      ? longNames.slice(start, longNames.indexOf("\n", start))
      : field;
    const name = Buffer.from(stored.replace(/\/$/, ""), "latin1").toString();
    const member = thin ? files.open(resolve(dirname(bytes.name), name)) : bytes.slice(at, size);
    if (member.startsWith(ELF64_MAGIC)) {
      objects.push(new Elf(member.slice(0, member.size, `${bytes.name}(${name})`)));
    }
    if (!thin) at += size;
  }
  return objects;
}
