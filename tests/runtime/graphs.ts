// Random processes: libraries over libraries, with the tables that a link would give them, and some
// that no longer fit because a library was replaced.
import fc from "fast-check";
import type { Binary } from "./build.ts";
import type { Image, Unit } from "./tables.ts";

const STATEFUL: Unit[] = [
  { name: "tally", copies: "one" },
  { name: "adopted", copies: "host" },
];

const sometimes = (times: number) => fc.nat(times - 1).map((value) => value === times - 1);

const traits = fc.record({
  needs: fc.subarray([0, 1, 2, 3]),
  /** For each variable: whether its kernel uses it, and whether it links its own copy if it may choose. */
  uses: fc.tuple(...STATEFUL.map(() => fc.constantFrom("no", "library", "library", "own"))),
  hasKernel: sometimes(5).map((value) => !value),
  joinsLibraries: fc.boolean(),
  isOld: sometimes(5),
  isArchive: sometimes(6),
  runtime: fc.constantFrom(...Array(8).fill("13"), "12", "static"),
  binding: fc.constantFrom("", "", "", "hidden", "symbolic"),
  compiled: sometimes(4),
  isSealed: sometimes(4),
  late: fc.constantFrom<Image["late"]>(undefined, "always", "needed"),
  since: fc.constantFrom(...Array(12).fill("kept"), "rebuilt", "rebuilt", "emptied"),
});
type Traits = typeof traits extends fc.Arbitrary<infer T> ? T : never;

const isOwn = ({ place }: Unit) => !place;
const isFar = ({ place, copies, spare }: Unit) => place === "lower" && copies && !spare;
const asLower = (unit: Unit, library: Binary): Unit => ({
  ...unit,
  place: "lower",
  origin: unit.origin ?? library.name,
});

function link(name: string, chosen: Traits, libraries: Binary[], withOld: boolean): Binary {
  const needs = chosen.needs.flatMap((index) => libraries[index] ?? []);
  const format = chosen.isOld && withOld ? 1 : 2;
  const lowerImages = needs
    .filter(
      ({ runtime }) => runtime === chosen.runtime && runtime !== "static" && !chosen.isArchive,
    )
    .flatMap((library) =>
      (library.images ?? []).map(({ members }) => members.map((unit) => asLower(unit, library))),
    );
  const members: Unit[] = chosen.hasKernel ? [{ name: `kernel_${name.replace(".so", "")}` }] : [];
  const joined = new Set(chosen.joinsLibraries ? lowerImages : []);
  for (const [index, unit] of STATEFUL.entries()) {
    if (chosen.uses[index] === "no" || !chosen.hasKernel) continue;
    const image = lowerImages.find((each) => each.some(({ name }) => name === unit.name));
    if (image && chosen.uses[index] === "library") {
      members.push({ ...image.find(({ name }) => name === unit.name), spare: false });
      joined.add(image);
    } else members.push({ ...unit, hidden: chosen.binding === "hidden" });
  }
  for (const unit of [...joined].flat())
    if (!members.some(({ name }) => name === unit.name)) members.push({ ...unit, spare: true });

  // A file of device functions, which the libraries above hold a copy of.
  const helper = lowerImages.flat().find(({ name }) => name === "maths");
  const isHelped = helper && !members.some(({ name }) => name === "maths") && chosen.hasKernel;
  const images: Image[] = [
    {
      members,
      helpers: isHelped ? [helper] : [],
      compiled: chosen.compiled,
      late: format === 2 && members.some(isOwn) && members.some(isFar) ? chosen.late : undefined,
    },
    { members: chosen.hasKernel && !helper ? [{ name: "maths" }] : [] },
  ].filter(({ members }) => members.length > 0);
  const lends = format === 2 && !images.some(({ members }) => members.some(isOwn));
  return {
    name,
    needs: needs.map((library) => library.name),
    runtime: lends ? "none" : chosen.runtime,
    flags: chosen.binding === "symbolic" ? ["-Wl,-Bsymbolic"] : [],
    format,
    isSealed: chosen.isSealed && format === 2 && !chosen.compiled,
    ...(chosen.isArchive && images.length > 0
      ? { archives: [{ name: "libcode.a", format, images }] }
      : { images }),
  };
}

function replace(library: Binary, since: Traits["since"]): Binary {
  if (since === "kept" || !library.images) return library;
  const rebuilt = library.images.map((image) => ({
    ...image,
    members: image.members.map((unit) => (isOwn(unit) ? { ...unit, build: 2 } : unit)),
  }));
  return { ...library, images: since === "emptied" ? [] : rebuilt };
}

/** Binaries in the order of their links, and some lists of plugins for the program to open. */
export const graphs = (withOld: boolean) =>
  fc
    .tuple(fc.array(traits, { minLength: 2, maxLength: 4 }), traits)
    .chain(([ofLibraries, ofProgram]) => {
      const libraries: Binary[] = [];
      for (const [index, chosen] of ofLibraries.entries())
        libraries.push(link(`lib${index}.so`, chosen, libraries, withOld));
      const binaries = [
        ...libraries.map((library, index) => replace(library, ofLibraries[index].since)),
        link("app", ofProgram, libraries, withOld),
      ];
      const plugins = fc.shuffledSubarray(libraries.map(({ name }) => name));
      return fc.record({
        binaries: fc.constant(binaries),
        runs: fc.array(plugins, { minLength: 3, maxLength: 3 }),
      });
    });
