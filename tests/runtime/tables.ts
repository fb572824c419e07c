// Writes the C of made-up device code: its tables, as link/detail/apply/tables.cmake spells them, and
// for each unit what nvcc would put in its object. `cuweld check` can read the result too.
import { createHash } from "node:crypto";

/** A unit, as one image lists it. Left at its defaults, it is the binary's own and has no variables. */
export interface Unit {
  name: string;
  /** Another build of the same file has another number. */
  build?: number;
  /** It has a variable: one in a process, or as many as of its host variables. */
  copies?: "one" | "host";
  hidden?: boolean;
  place?: "own" | "lower" | "open" | "copy";
  origin?: string;
  spare?: boolean;
  /** An archive's member that the link did not take. */
  unlinked?: boolean;
}

export interface Image {
  members: Unit[];
  helpers?: Unit[];
  /** It needs code from the binary above, and so has no fat binary. */
  incomplete?: boolean;
  /** It was linked without LTO, so the driver needs its units' code on a newer GPU. */
  compiled?: boolean;
  pieces?: string[];
  /** It has a late image, which it registers always, or when that is needed. */
  late?: "always" | "needed";
}

export interface Table {
  name: string;
  images: Image[];
  format?: 1 | 2;
  isArchive?: boolean;
  hasRuntime?: boolean;
  /** It has dropped the code of all its units. */
  isSealed?: boolean;
}

const sha1 = (data: string | Buffer) => createHash("sha1").update(data).digest("hex");

/** A fat binary with one entry, of no known kind, that holds `label`. */
function fatbin(label: string): Buffer {
  const size = Math.ceil((label.length + 1) / 8) * 8;
  const bytes = Buffer.alloc(80 + size);
  bytes.write("50ed55ba01001000", "hex");
  bytes.writeUInt32LE(64 + size, 8);
  bytes.writeUInt32LE(64, 20);
  bytes.writeUInt32LE(size, 24);
  bytes.write(label, 80);
  return bytes;
}

export const idOf = ({ name }: Unit) => `_00000000_${name.length + 3}_${name}_cu_0`;
const codeOf = ({ name, build }: Unit) => fatbin(build ? `${name}#${build}` : name);
const keyOf = (unit: Unit) => sha1(`${idOf(unit)} ${sha1(codeOf(unit))}`).slice(0, 16);
const placeOf = (unit: Unit) => unit.place ?? "own";
const byKey = (units: Unit[]) =>
  [...new Map(units.map((unit) => [keyOf(unit), unit]))].sort(([a], [b]) => (a < b ? -1 : 1));

const embed = (symbol: string, section: string, bytes: Buffer) =>
  `__asm__(".pushsection ${section}, \\"a\\"\\n.balign 8\\n${symbol}: .byte ${bytes.join()}\\n.popsection");
extern const char ${symbol}[] __attribute__((visibility("hidden")));`;

/** The object of a unit, whose kernel registers as `<binary>:<unit>`. */
export function unitSource(unit: Unit, binary: string): string {
  const id = idOf(unit);
  return `${embed(`code${id}`, "__nv_relfatbin", codeOf(unit))}
${embed(`id${id}`, "__nv_module_id", Buffer.from(`${id}\0`))}
__asm__(".pushsection .nvFatBinSegment, \\"aw\\"\\n.balign 8\\n.globl __fatbinwrap${id}\\n__fatbinwrap${id}: .long 0x466243b1, 1\\n.quad code${id}, 0\\n.popsection");
void __cudaRegisterFunction(void **, const char *), __cudaRegisterLinkedBinary${id}(void (*)(void **));
void __cudaRegisterVar(void **, const char *, const char *, const char *);
static void name${id}(void **handle) {
  __cudaRegisterFunction(handle, "${binary}:${unit.name}");
  ${unit.copies ? `__cudaRegisterVar(handle, "${binary}:${unit.name}", 0, "${unit.name}");` : ""}
}
__attribute__((constructor)) static void construct${id}(void) { __cudaRegisterLinkedBinary${id}(name${id}); }`;
}

export const linkedUnits = ({ images }: Table): Unit[] =>
  images.flatMap(({ members }) => members).filter((u) => placeOf(u) === "own" && !u.unlinked);

/** `start` is the path of start.c, and `binary` the file that the table goes into. */
export function tableSource(table: Table, start: string, binary: string): string {
  const { name, format = 2, isArchive = false, hasRuntime = true, isSealed } = table;
  const dropped: string[] = [];
  const old = format === 1;
  const code = new Set<string>();
  const hooks: string[] = [];
  const manifest = [`cuweld ${format}`, `target ${name}`];
  if (!old) manifest.push(`maker ${isArchive ? "archive" : "binary"}`);

  function row(unit: Unit, key: string): string {
    const place = placeOf(unit);
    const isLinked = place === "own" && !isArchive;
    if (isSealed && place !== "lower") dropped.push(key);
    else if (isLinked) code.add(`LINKED(${idOf(unit)}${old ? "" : ", hidden"})`);
    else if (place !== "lower")
      code.add(`${embed(`cuweld_code_${key}`, ".cuweld.code", codeOf(unit))} COPIED(${key})`);
    const [origin, wrapper] =
      place === "lower"
        ? [`"${unit.origin}"`, 0]
        : [0, isSealed ? 0 : isLinked ? `&__fatbinwrap${idOf(unit)}` : `&copy_${key}`];
    const variables = unit.copies ? `"${unit.name}"` : 0;
    const where = place.replace("open", "own").toUpperCase();
    return `{0x${key}u, "${idOf(unit)}", ${origin}, ${wrapper}, ${variables}, ${where}, ${unit.spare ? "SPARE" : "REACHED"}}`;
  }
  const line = (unit: Unit, key: string, ...facts: string[]) =>
    [key, idOf(unit), placeOf(unit), ...facts, ...(unit.origin ? [unit.origin] : [])].join(" ");

  const rows = table.images.map((image, index) => {
    const members = byKey([...image.members, ...((old && image.helpers) || [])]);
    const helpers = old ? [] : byKey(image.helpers ?? []).map(([key]) => key);
    const bytes = fatbin(`${binary}${isArchive ? `(${name})` : ""}/${index}`);
    const lto = image.compiled ? "none" : "full";
    const digest = image.incomplete ? "none" : sha1(bytes);
    manifest.push(`${old ? "program image" : "image digest"}=${digest} lto=${lto} codes=`);
    const witnesses = members.map(([key, unit], at) => {
      const facts = [unit.spare ? "spare" : "reached", unit.copies ? "shared" : "stateless"];
      const place = placeOf(unit);
      if (!old) facts.push(unit.copies ?? "host");
      manifest.push(`${old ? "module" : "unit"} ${line(unit, key, ...facts)}`);
      const scope = old ? "" : place === "open" ? "default, " : "hidden, ";
      if (/own|open/.test(place)) hooks.push(`HOOK(${idOf(unit)}, ${scope}${index}, ${at})`);
      if (old || unit.copies !== "host" || !/own|copy/.test(place)) return 0;
      code.add(`WITNESS(${key}, ${unit.hidden ? "hidden" : "default"})`);
      return `&__cuweld_unit_${key}`;
    });
    if (helpers.length > 0) manifest.push(`uses ${helpers.join(" ")}`);

    const array = (type: string, field: string, items: unknown[]) => {
      code.add(`static ${type} ${field}_${index}[] = {${items.join()}};`);
      return `${field}_${index}`;
    };
    const keys = (field: string, some: string[]) =>
      some.length > 0 ? array("const uint64_t", field, [...some.map((k) => `0x${k}u`), 0]) : 0;
    if (!image.incomplete) code.add(embed(`image_${index}`, ".nv_fatbin", bytes));
    const fields: unknown[] = [
      image.incomplete ? 0 : `image_${index}`,
      `LTO_${lto.toUpperCase()}`,
      Number(!image.compiled && !image.pieces),
      members.length,
      array(
        `struct ${old ? "member" : "unit"}`,
        "members",
        members.map(([key, unit]) => row(unit, key)),
      ),
    ];
    if (old) return `{${fields}}`;
    const pieces = (image.pieces ?? []).map((piece) => {
      code.add(embed(`piece_${piece}`, ".cuweld.code", fatbin(piece)));
      return `piece_${piece}`;
    });
    fields.push(
      `.helpers = ${keys("helpers", helpers)}`,
      keys("compiled", image.compiled ? [...members.map(([key]) => key), ...helpers].sort() : []),
      pieces.length > 0 ? array("const void *const", "pieces", [...pieces, 0]) : 0,
      array("const void *const", "witnesses", witnesses),
    );
    if (image.late) {
      const far = members.filter(
        ([, unit]) => unit.place === "lower" && unit.copies && !unit.spare,
      );
      const rows = far.map(([key, unit]) => `{0x${key}u, "${unit.name}"}`);
      const late = [
        `late_${index}`,
        0,
        Number(image.late === "always"),
        far.length,
        array("struct far_variable", "far", rows),
      ];
      code.add(embed(`late_${index}`, ".nv_fatbin", fatbin(`${binary}/late`)));
      fields.push(array("struct late", "lates", [`{${late}}`]));
      manifest.push(`late ${image.late}`);
    }
    return `{${fields}}`;
  });

  const helpers = old ? [] : byKey(table.images.flatMap((image) => image.helpers ?? []));
  const helperRows = helpers.map(([key, unit]) => row(unit, key));
  manifest.push(...helpers.map(([key, unit]) => `helper ${line(unit, key)}`));
  manifest.push(...(isSealed ? [`dropped ${dropped.join(" ")}`] : []), "constructors");
  const head = manifest.join("\n");
  const room = isArchive ? "" : ` ${"0".repeat(16)}`.repeat(linkedUnits(table).length);
  const isLate = table.images.some(({ late }) => late);
  const oldKind = isArchive ? "STATIC" : binary.includes(".so") ? "SHARED" : "";
  return [
    old ? `#define CUWELD_${oldKind ? `${oldKind}_LIBRARY` : "EXECUTABLE"}` : "",
    old ? "" : `#define OWN_KIND ${isArchive ? "ON_DEMAND" : isSealed ? "SEALED" : 0}`,
    hasRuntime ? "" : "#define CUWELD_NO_RUNTIME",
    hasRuntime && !isArchive ? "#define NOTES_VARIABLES" : "",
    isLate ? "#define HAS_LATE_IMAGES" : "",
    `#include "${start}"`,
    isLate ? "TAKES_KERNEL(cudaLaunchKernel)" : "",
    isLate ? "int launch(void) { return __wrap_cudaLaunchKernel(1, 2, 3, 4, 5, 6, 7, 8); }" : "",
    embed("cuweld_manifest", ".cuweld", Buffer.from(`${head}${room}\n`)),
    ...code,
    old ? "" : `static struct unit helpers[] = {${helperRows}};`,
    `static struct ${old ? "program programs" : "image images"}[] = {${rows.join(",\n")}};`,
    `BINARY("${name}", cuweld_manifest + ${head.length}${old ? "" : `, ${helpers.length}, helpers`})`,
    ...hooks,
  ].join("\n");
}
