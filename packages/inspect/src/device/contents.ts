import { u64 } from "../binary/bytes.ts";
import { type Elf, ET_REL } from "../binary/elf.ts";
import { relocatedPointers } from "../binary/relocations.ts";
import { readSymbols } from "../binary/symbols.ts";
import { groupBy } from "../group-by.ts";
import { lazy } from "../lazy.ts";
import { NO_FATBIN, readFatbin, readFatbins } from "./fatbin.ts";
import { type ListedImage, readManifest } from "./manifest.ts";
import { fromSummary, SEALED_SECTION } from "./sealed.ts";
import { type DeviceCode, sourceName, type Unit, withSymbols } from "./unit.ts";

const WRAPPER_MAGIC = 0x466243b1;
const WRAPPER_OF_LINKED_IMAGE = 2;
const ID_WITHOUT_RDC = "__NV_MODULE_ID";
const RELOCATABLE = "__nv_relfatbin";

/** The device code in one host file. */
export interface DeviceContents {
  /** RDC units, in the order in which their constructors run. */
  units: Unit[];
  /** Files compiled without RDC. Each registers by itself. */
  standalone: DeviceCode[];
  /** Images made by device links. */
  images: DeviceCode[];
  /** Ids of the units that the stock link.stub waits for: a list for each run of them. */
  awaited: string[][];
  /** The images that Cuweld's manifest lists. */
  listed: ListedImage[];
}

/** The ids of the units that a device link among `contents` takes care of. */
export const linkedIds = (contents: DeviceContents[]): Set<string> =>
  new Set(
    contents.flatMap(({ awaited, listed }) => [
      ...awaited.flat(),
      ...listed.flatMap(({ members }) => members.map(({ id }) => id)),
    ]),
  );

interface Wrapper {
  address: number;
  role: "unit" | "standalone" | "image";
  fatbin: DeviceCode;
}

/** The records that constructors hand to the CUDA runtime, each pointing at a fatbin. */
function readWrappers(elf: Elf): Wrapper[] {
  const section = elf.section(".nvFatBinSegment");
  if (!section) return [];
  const table = elf.contents(section).read();
  const pointers = relocatedPointers(elf, section);
  const { address: sealedAt = 0, size: sealedSize = 0 } = elf.section(SEALED_SECTION) ?? {};
  const wrappers: Wrapper[] = [];
  for (let at = 0; at + 24 <= table.length; at += 8) {
    if (table.readUInt32LE(at) !== WRAPPER_MAGIC) continue;
    const data = pointers.get(at + 8) ?? u64(table, at + 8);
    if (data >= sealedAt && data < sealedAt + sealedSize) continue;
    const home = elf.sectionAt(data);
    if (!home) throw elf.bytes.corrupt("expected a fatbin where its wrapper points, got nothing");
    const linked = table.readUInt32LE(at + 4) === WRAPPER_OF_LINKED_IMAGE;
    wrappers.push({
      address: section.address + at,
      role: linked ? "image" : home.name === RELOCATABLE ? "unit" : "standalone",
      fatbin: withSymbols(readFatbin(elf.contents(home), data - home.address)),
    });
  }
  return wrappers;
}

export function readIds(elf: Elf): { ids: string[]; awaited: string[][] } {
  const ids: string[] = [];
  const runs: string[][] = [[]];
  for (const text of elf.contents("__nv_module_id").read().toString().split("\0")) {
    if (text.startsWith("def ")) runs.at(-1)?.push(text.slice(4));
    else if (text && text !== ID_WITHOUT_RDC) {
      ids.push(text);
      runs.push([]);
    }
  }
  return { ids, awaited: runs.filter((run) => run.length > 0) };
}

/** nvcc hands the host compiler a file named after the source, and the symbol table keeps that name. */
export const compiledStems = (elf: Elf): string[] =>
  readSymbols(elf, ".symtab", "tmpxft_").flatMap(
    ({ name }) =>
      /^tmpxft_[\da-f_]+-\d+_(.+?)(\.compute_\w+)?\.cudafe1\.cpp$/.exec(name)?.[1] ?? [],
  );

export function readDeviceContents(elf: Elf): DeviceContents {
  const { ids, awaited } = readIds(elf);
  const listed = readManifest(elf);
  const stems = lazy(() => compiledStems(elf));
  const named = (id: string) => ({ id, source: lazy(() => sourceName(id, stems)) });
  if (elf.type === ET_REL) {
    const relocatable = readFatbins(elf.contents(RELOCATABLE));
    const whole = readFatbins(elf.contents(".nv_fatbin")).map(withSymbols);
    return {
      units: ids.map((id, index) => ({
        ...named(id),
        ...withSymbols(relocatable[index] ?? NO_FATBIN),
      })),
      standalone: awaited.length + listed.length > 0 ? [] : whole,
      images: awaited.length + listed.length > 0 ? whole : [],
      awaited,
      listed,
    };
  }
  const wrappers = readWrappers(elf);
  const having = (role: Wrapper["role"]): Wrapper[] => wrappers.filter((w) => w.role === role);
  const relocatable = having("unit");
  // Ids and wrappers both lie in link order; an exported wrapper confirms which is whose.
  const exported = ids.length > 0 ? readSymbols(elf, ".dynsym", "__fatbinwrap") : [];
  const addresses = new Map(exported.map(({ name, value }) => [name, value]));
  const byAddress = new Map(relocatable.map((wrapper) => [wrapper.address, wrapper]));
  const summarised = listed.flatMap(({ members }) => members.filter(({ summary }) => summary));
  const sealed = groupBy(summarised, ({ id }) => id);
  return {
    units: ids.map((id, index) => {
      const { key = "", summary } = sealed.get(id)?.shift() ?? {};
      if (summary) return { ...named(id), ...fromSummary(summary), key };
      const wrapper = byAddress.get(addresses.get(`__fatbinwrap${id}`) ?? 0) ?? relocatable[index];
      return { ...named(id), ...(wrapper?.fatbin ?? withSymbols(NO_FATBIN)) };
    }),
    standalone: having("standalone").map(({ fatbin }) => fatbin),
    images: having("image").map(({ fatbin }) => fatbin),
    awaited,
    listed,
  };
}
