// The text that Cuweld puts in each binary's .cuweld section: see docs/formats.md.
import type { Elf } from "../binary/elf.ts";
import { InputError } from "../input-error.ts";
import { printable } from "../text.ts";

/** What a sealed binary records of a unit, in the place of its code. */
export type Summary = Record<"codes" | "kernels" | "variables" | "inline" | "uses", string[]>;

export interface ListedUnit {
  key: string;
  id: string;
  /**
   * "own": linked into this binary. "lower": registered by the library `origin`. "open": in the
   * library `origin`, which has no device link. "copy" and "given": embedded, with no host code.
   */
  place: string;
  /** Whether the binary's own code can get to it. */
  reached: boolean;
  /** Whether it has variables of which a second copy would be a fault. */
  shared: boolean;
  /** Whether there are as many copies of those as of its host variables, as against always one. */
  followsHost: boolean;
  origin: string | undefined;
  summary?: Summary | undefined;
  /** Whether the binary is sealed, and has no copy of its code. */
  isDropped?: boolean;
}

export interface ListedImage {
  format: 1 | 2;
  /** Which of the file's manifests lists it, counted from 0. */
  manifest: number;
  /** The SHA-1 of its fat binary; undefined when it has none. */
  digest: string | undefined;
  lto: string;
  codes: string[];
  /** The units that register with it. Format 1 lists its helpers among them. */
  members: ListedUnit[];
  /** The other code of which it holds a copy. */
  helpers: ListedUnit[];
  /** From an installed archive: it starts only if one of its units was linked. */
  onDemand: boolean;
  /** When it registers a second image in its place, because its library's variables are registered already. */
  late?: "always" | "needed";
}

export const unitsOf = ({ members, helpers }: ListedImage): ListedUnit[] => [
  ...members,
  ...helpers,
];

const IMAGE = /^(?:program image|image digest)=(\w+) lto=(\w+) codes=(\S*)/;
const PLACE = "(?<key>\\w+) (?<id>\\S+) (?<place>own|lower|open|copy|given)";
const USE = "(?<use>reached|spare) (?<state>\\w+)";
const ORIGIN = "(?: (?<origin>.+))?$";
const UNITS: Record<string, RegExp> = {
  module: new RegExp(`^module ${PLACE} ${USE}${ORIGIN}`),
  unit: new RegExp(`^unit ${PLACE} ${USE} (?<copies>one|host)${ORIGIN}`),
  helper: new RegExp(`^helper ${PLACE}${ORIGIN}`),
};

function parseUnit(line: string, word: string): ListedUnit | undefined {
  const groups = UNITS[word]?.exec(line)?.groups;
  if (!groups) return undefined;
  const { key = "", id = "", place = "", use, state, copies, origin } = groups;
  const [reached, shared, followsHost] = [use !== "spare", state === "shared", copies === "host"];
  return { key, id, place, reached, shared, followsHost, origin };
}

function parseSummary(line: string): Summary {
  const field = (name: keyof Summary): string[] =>
    new RegExp(` ${name}=(\\S+)`).exec(line)?.[1]?.split(",") ?? [];
  return {
    codes: field("codes"),
    kernels: field("kernels"),
    variables: field("variables"),
    inline: field("inline"),
    uses: field("uses"),
  };
}

function addSeal(units: ListedUnit[], lines: string[]): void {
  const having = (word: string): string[] => lines.filter((line) => line.startsWith(`${word} `));
  const summaries = new Map(having("sealed").map((line) => [line.split(" ")[1], line]));
  const dropped = new Set(having("dropped").flatMap((line) => line.split(" ")));
  for (const unit of units.filter(({ place }) => place !== "lower")) {
    const line = summaries.get(unit.key);
    if (line) unit.summary = parseSummary(line);
    if (dropped.has(unit.key)) unit.isDropped = true;
  }
}

function parse(text: string, manifest: number, { bytes }: Elf): ListedImage[] {
  const [first, ...lines] = text.split("\n");
  const format = ([1, 2] as const).find((number) => first === `cuweld ${number}`);
  if (!format) {
    const expected = 'the manifest format "cuweld 1" or "cuweld 2"';
    throw new InputError(
      printable(`${bytes.name}: expected ${expected}, got "${first?.slice(0, 40)}"`),
    );
  }
  // In format 1, only an archive's code has units and no room for their constructors.
  const onDemand =
    format === 1
      ? lines.includes("constructors") && / own /.test(text)
      : lines.includes("maker archive");
  const images: ListedImage[] = [];
  const uses = new Map<ListedImage, string[]>();
  const helpers = new Map<string, ListedUnit>();
  for (const line of lines) {
    const word = /^(program|image|module|unit|helper|uses|late) /.exec(line)?.[1];
    if (!word) continue;
    const [, sha1, lto = "", list = ""] = IMAGE.exec(line) ?? [];
    const unit = parseUnit(line, word);
    const current = images.at(-1);
    if (sha1) {
      const digest = sha1 === "none" ? undefined : sha1;
      const codes = list.match(/\w+/g) ?? [];
      images.push({ format, manifest, digest, lto, codes, members: [], helpers: [], onDemand });
    } else if (unit && word === "helper") helpers.set(unit.key, unit);
    else if (unit && current) current.members.push(unit);
    else if (word === "uses" && current) uses.set(current, line.split(" ").slice(1));
    else if (word === "late" && current)
      current.late = line.endsWith("always") ? "always" : "needed";
    else throw bytes.corrupt(`expected a manifest line, got "${line.slice(0, 80)}"`);
  }
  for (const [image, keys] of uses) image.helpers = keys.flatMap((key) => helpers.get(key) ?? []);
  addSeal(images.flatMap(unitsOf), lines);
  return images;
}

/** The images of a file's manifests. It has one more manifest for each installed archive that it links. */
export function readManifest(elf: Elf): ListedImage[] {
  const section = elf.contents(".cuweld").read().toString();
  return section
    .split(/\0+|(?<=\n)(?=cuweld \d)/)
    .filter(Boolean)
    .flatMap((text, index) => parse(text, index, elf));
}
