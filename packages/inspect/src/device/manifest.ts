// The text that Cuweld puts in each binary's .cuweld section: see docs/formats.md.
import type { Elf } from "../binary/elf.ts";
import { InputError } from "../input-error.ts";
import { printable } from "../text.ts";

export interface ListedModule {
  key: string;
  id: string;
  /** "own": linked into this binary. "lower": in the library `origin`. "copy": embedded from it. */
  place: string;
  /** Whether the binary's own code can get to it. */
  reached: boolean;
  /** Whether it has variables of which a second copy would be a fault. */
  shared: boolean;
  origin: string | undefined;
}

export interface ListedProgram {
  /** The SHA-1 of its image; undefined when it has none. */
  digest: string | undefined;
  lto: string;
  codes: string[];
  modules: ListedModule[];
  /** From an installed archive: it starts only if one of its modules was linked. */
  onDemand: boolean;
}

const PROGRAM = /^program image=(\w+) lto=(\w+) codes=(\S*)/;
const MODULE = /^module (\w+) (\S+) (own|lower|copy) (reached|spare) (\w+)(?: (.+))?$/;

function parse(text: string, { bytes }: Elf): ListedProgram[] {
  const [format, ...lines] = text.split("\n");
  if (format !== "cuweld 1") {
    const got = format?.slice(0, 40);
    throw new InputError(
      printable(`${bytes.name}: expected the manifest format "cuweld 1", got "${got}"`),
    );
  }
  // Only an archive's registration code has modules and no room for their constructors.
  const onDemand = lines.includes("constructors") && / own /.test(text);
  const programs: ListedProgram[] = [];
  for (const line of lines.filter((each) => /^(program|module) /.test(each))) {
    const [, image, lto = "", codes = ""] = PROGRAM.exec(line) ?? [];
    const [, key, id = "", place = "", use, sharing, origin] = MODULE.exec(line) ?? [];
    const current = programs.at(-1);
    if (image) {
      const digest = image === "none" ? undefined : image;
      programs.push({ digest, lto, codes: codes.match(/\w+/g) ?? [], modules: [], onDemand });
    } else if (key && current) {
      current.modules.push({
        key,
        id,
        place,
        reached: use === "reached",
        shared: sharing === "shared",
        origin,
      });
    } else throw bytes.corrupt(`expected a manifest line, got "${line.slice(0, 80)}"`);
  }
  return programs;
}

/** The programs of a file's manifests. It has one more for each installed archive that it links. */
export function readManifest(elf: Elf): ListedProgram[] {
  const section = elf.contents(".cuweld").read().toString();
  return section
    .split(/\0+|(?<=\n)(?=cuweld \d)/)
    .flatMap((text) => (text ? parse(text, elf) : []));
}
