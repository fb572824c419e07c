import { createHash } from "node:crypto";
import { readFatbins } from "../../device/fatbin.ts";
import type { ListedModule, ListedProgram } from "../../device/manifest.ts";
import { type Module, makeUnit, type Unit } from "../../device/unit.ts";
import type { Binary } from "../../loader/binary.ts";
import type { Process } from "../../loader/process.ts";
import { runtimeOf } from "../../loader/runtime.ts";
import type { Member } from "../program.ts";

/** Device code beyond this size is matched to the manifest by its place, not by its hash. */
export const LARGEST_HASHED = 64 << 20;

/** A program that a Cuweld binary's manifest lists, with what the file really holds for it. */
export interface Weld extends ListedProgram {
  binary: Binary;
  /** The name by which other binaries' manifests refer to the binary. */
  name: string;
  runtime: Binary | undefined;
  byKey: Map<string, ListedModule>;
  image: Unit | undefined;
  /** The modules in the file whose constructors report to it. */
  members: Member[];
}

const sha1 = (data: string | Buffer): string => createHash("sha1").update(data).digest("hex");

export const keyOf = ({ id, bytes }: Module): string =>
  sha1(`${id} ${sha1(bytes.read())}`).slice(0, 16);

/** Two builds of one source can share an id; only then is their code hashed to tell them apart. */
export function findModule(
  modules: Module[],
  { id, key }: Pick<ListedModule, "id" | "key">,
): Module | undefined {
  const named = modules.filter((module) => module.id === id);
  return (named.length > 1 && named.find((module) => keyOf(module) === key)) || named[0];
}

function findImages(binary: Binary): (Unit | undefined)[] {
  const { listed, standalone, images } = binary.device();
  const section = binary.elf.contents(".nv_fatbin");
  const fatbins = readFatbins(section);
  if (section.size > LARGEST_HASHED) {
    // Cuweld's object is linked first.
    const ours = fatbins.slice(0, fatbins.length - standalone.length - images.length).map(makeUnit);
    return listed.map(({ digest }) => (digest ? ours.shift() : undefined));
  }
  const byDigest = new Map(fatbins.map((each) => [sha1(each.bytes.read()), each]));
  return listed
    .map(({ digest = "" }) => byDigest.get(digest))
    .map((each) => each && makeUnit(each));
}

export function weldsOf(process: Process, binary: Binary): Weld[] {
  const { listed, modules } = binary.device();
  if (listed.length === 0) return [];
  const images = findImages(binary);
  // A hook that the binary defines is hidden; one in its dynamic table is someone else's.
  const hooked = modules.filter(
    ({ id }) => binary.symbols("__cuda").get(`__cudaRegisterLinkedBinary${id}`)?.defined !== false,
  );
  const unclaimed = new Set(hooked);
  return listed.map((program, index) => {
    const own = new Map(
      program.modules.filter(({ place }) => place === "own").map((m) => [findModule(hooked, m), m]),
    );
    const members = [...unclaimed].flatMap((module) => {
      const entry = own.get(module);
      if (!entry) return [];
      unclaimed.delete(module);
      return [{ binary, module, mayRepeat: !entry.shared || !entry.reached }];
    });
    return {
      ...program,
      binary,
      name: binary.dynamic.soname ?? binary.name,
      runtime: runtimeOf(process, binary),
      byKey: new Map(program.modules.map((module) => [module.key, module])),
      image: images[index],
      members,
    };
  });
}
