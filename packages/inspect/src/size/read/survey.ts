// Lists the fat binaries of a file from their headers alone.
import { basename } from "node:path";
import { type Bytes, Files, type Place } from "../../binary/bytes.ts";
import { type Elf, ET_REL } from "../../binary/elf.ts";
import { isArchive, readObjects } from "../../binary/objects.ts";
import { codeName } from "../../device/arch.ts";
import { readIds } from "../../device/contents.ts";
import { type Fatbin, identifier, readFatbins } from "../../device/fatbin.ts";
import { readManifest } from "../../device/manifest.ts";
import { sourceName } from "../../device/unit.ts";
import { InputError } from "../../input-error.ts";
import type { SizeReport } from "../report.ts";
import type { Entry, Job } from "./fatbin-job.ts";
import { sourcesByAddress } from "./sources.ts";

const EM_CUDA = 190;

export interface Piece {
  job: Job;
  /** Its source file, where the host file tells. */
  source: string | undefined;
}

export interface Surveyed extends Omit<SizeReport["binaries"][number], "deviceBytes"> {
  pieces: Piece[];
}

const placeOf = (bytes: Bytes): Place => bytes.place as Place;

/** Each entry answers for the bytes up to the next, so that the sizes add up. */
function entriesOf({ bytes, codes }: Fatbin): Entry[] {
  const start = placeOf(bytes).offset;
  const starts = codes.map(({ header }, index) => (index > 0 ? placeOf(header).offset : start));
  return codes.map((code, index) => ({
    kind: code.kind,
    arch: code.arch,
    packing: code.packing,
    size: code.size,
    label: codeName(code),
    place: placeOf(code.stored),
    storedBytes: code.stored.size,
    bytes: (starts[index + 1] ?? start + bytes.size) - (starts[index] ?? start),
  }));
}

/** A cubin that is a file of its own. */
function loneCubin({ bytes, type }: Elf): Piece {
  const header = bytes.read(0, 64);
  const arch = header.readUInt8(header.readUInt8(8) >= 8 ? 49 : 48);
  const { name, size } = bytes;
  const sizes = { size, storedBytes: size, bytes: size };
  const entries: Entry[] = [
    { kind: "cubin", arch, packing: "none", label: `sm_${arch}`, place: placeOf(bytes), ...sizes },
  ];
  return { job: { name, relocatable: type === ET_REL, entries }, source: basename(name) };
}

/** For each of Cuweld's images, which are linked first, the id of its unit if it has only one. */
function imageSources(elf: Elf): (string | undefined)[] {
  try {
    return readManifest(elf)
      .filter(({ digest, onDemand }) => digest && !onDemand)
      .map(({ members }) => (members.length === 1 ? members[0]?.id : undefined));
  } catch (error) {
    // A later Cuweld's binary can be measured without these names.
    if (error instanceof InputError) return [];
    throw error;
  }
}

function piecesOf(elf: Elf): Piece[] {
  if (elf.machine === EM_CUDA) return [loneCubin(elf)];
  const { name } = elf.bytes;
  const sections = elf.sections.filter((each) =>
    /^(\.nv_fatbin|__nv_relfatbin|\.cuweld\.(code|given))$/.test(each.name),
  );
  const isObject = elf.type === ET_REL;
  const object = isObject ? basename(name).replace(/^.*\(|(\.o|\.obj)?\)?$/g, "") : undefined;
  const stems = isObject || sections.length === 0 ? undefined : sourcesByAddress(elf);
  return sections.flatMap((section) => {
    const relocatable = section.name !== ".nv_fatbin";
    const contents = elf.contents(section);
    const fatbins = readFatbins(contents);
    // Module ids and relocatable fat binaries both lie in link order.
    const ids = section.name === "__nv_relfatbin" ? readIds(elf).ids : [];
    const welded = section.name === ".nv_fatbin" && !isObject ? imageSources(elf) : [];
    return fatbins.map((fatbin, index) => {
      const id = ids.length === fatbins.length ? ids[index] : welded[index];
      const address = section.address + placeOf(fatbin.bytes).offset - placeOf(contents).offset;
      // A device link lists its inputs, with a space after each, or else says "lto".
      const named = fatbin.codes.map(identifier).find((text) => /\.\w+$/.test(text));
      return {
        job: { name, relocatable, entries: entriesOf(fatbin) },
        source:
          (named && basename(named)) ?? object ?? (id && sourceName(id)) ?? stems?.get(address),
      };
    });
  });
}

export const survey = (path: string, binary: string): Surveyed =>
  Files.during((files) => {
    const bytes = files.open(path);
    const objects = readObjects(bytes, files);
    const type = isArchive(bytes) ? "archive" : objects[0]?.type === ET_REL ? "object" : "linked";
    // A thin archive's members lie outside it.
    const outside = objects.filter((elf) => placeOf(elf.bytes).path !== path);
    const size = outside.reduce((total, elf) => total + elf.bytes.size, bytes.size);
    return { binary, type, bytes: size, pieces: objects.flatMap(piecesOf) };
  });
