import { createHash } from "node:crypto";
import { readFatbins } from "../../device/fatbin.ts";
import type { ListedImage, ListedUnit } from "../../device/manifest.ts";
import { type DeviceCode, type Unit, withSymbols } from "../../device/unit.ts";
import { groupBy } from "../../group-by.ts";
import { memoise } from "../../lazy.ts";
import type { Binary } from "../../loader/binary.ts";
import type { Process } from "../../loader/process.ts";
import { runtimeOf } from "../../loader/runtime.ts";
import type { Member } from "../program.ts";

/** Device code beyond this size is matched to the manifest by its place, not by its hash. */
export const LARGEST_HASHED = 64 << 20;
const HOOK = "__cudaRegisterLinkedBinary";

/** An image that a Cuweld binary's manifest lists, with what one process really holds for it. */
export interface Weld extends ListedImage {
  binary: Binary;
  /** The name by which other binaries' manifests refer to the binary. */
  name: string;
  /** Undefined where the binary only lends its images to its libraries. */
  runtime: Binary | undefined;
  fatbin: DeviceCode | undefined;
  /** The units whose constructors report to it. */
  arrivals: Member[];
  /** For a member whose device variables follow its host variables: the binary that has those. */
  witnesses: Map<ListedUnit, Binary | undefined>;
}

const sha1 = (data: string | Buffer): string => createHash("sha1").update(data).digest("hex");

export const keyOf = memoise(
  ({ id, bytes, key }: Unit): string => key ?? sha1(`${id} ${sha1(bytes.read())}`).slice(0, 16),
);

const unitsById = memoise((binary: Binary) => groupBy(binary.device().units, ({ id }) => id));

/** Two builds of one source can share an id; only then is their code hashed to tell them apart. */
export function findUnit(binary: Binary, { id, key }: ListedUnit): Unit | undefined {
  const named = unitsById(binary).get(id) ?? [];
  return (named.length > 1 && named.find((unit) => keyOf(unit) === key)) || named[0];
}

export const findFatbins = memoise((binary: Binary): (DeviceCode | undefined)[] => {
  const { listed, standalone, images } = binary.device();
  const section = binary.elf.contents(".nv_fatbin");
  const fatbins = readFatbins(section).map(withSymbols);
  if (section.size > LARGEST_HASHED && listed.every(({ onDemand }) => !onDemand)) {
    // Cuweld's object is linked first.
    const ours = fatbins.slice(0, fatbins.length - standalone.length - images.length);
    return listed.map(({ digest }) => (digest ? ours.shift() : undefined));
  }
  const byDigest = new Map(fatbins.map((each) => [sha1(each.bytes.read()), each]));
  return listed.map(({ digest = "" }) => byDigest.get(digest));
});

/** The copies of a member whose constructors call the hook in `binary`. */
function callersOf(
  process: Process,
  binary: Binary,
  member: ListedUnit,
  onDemand: boolean,
): Member[] {
  const hook = HOOK + member.id;
  const mayRepeat = !member.shared || !member.reached;
  let holders: Binary[] = [];
  if (member.place === "open") {
    holders = process.binaries.filter(
      (other) => unitsById(other).has(member.id) && process.resolve(other, hook, HOOK) === binary,
    );
  } else if (member.place === "own") {
    // A hook that the binary defines is hidden, so one that it imports is someone else's. An
    // archive's hooks are weak, and give way to those of a device link.
    const isTaken =
      binary.symbols(HOOK).get(hook)?.defined === false ||
      (onDemand && binary.device().awaited.some((ids) => ids.includes(member.id)));
    if (!isTaken) holders = [binary];
  }
  return holders.flatMap((holder) => {
    const unit = findUnit(holder, member);
    return unit ? [{ binary: holder, unit, mayRepeat }] : [];
  });
}

export function weldsOf(process: Process, binary: Binary): Weld[] {
  const { listed } = binary.device();
  if (listed.length === 0) return [];
  const runtime = runtimeOf(process, binary);
  const claimed = new Set<Unit>();
  return listed.map((image, index) => {
    const table = binary.tables()[image.manifest];
    const witnessed = image.members.filter(
      ({ followsHost, shared, place }) => followsHost && shared && /own|copy/.test(place),
    );
    return {
      ...image,
      binary,
      name: table?.name ?? binary.dynamic.soname ?? binary.name,
      runtime: table?.hasRuntime === false ? undefined : runtime,
      fatbin: findFatbins(binary)[index],
      arrivals: image.members
        .flatMap((member) => callersOf(process, binary, member, image.onDemand))
        .filter(({ unit }) => !claimed.has(unit) && claimed.add(unit)),
      witnesses: new Map(
        witnessed.map((member) => [
          member,
          process.resolve(binary, `__cuweld_unit_${member.key}`, "__cuweld"),
        ]),
      ),
    };
  });
}
