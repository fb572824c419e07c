// Links made-up binaries against the stubs, with the C compiler alone, and runs them.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { Bytes } from "../../packages/inspect/src/binary/bytes.ts";
import { Elf } from "../../packages/inspect/src/binary/elf.ts";
import { readSymbols } from "../../packages/inspect/src/binary/symbols.ts";
import { root } from "../../scripts/checkout.ts";
import {
  type Image,
  linkedUnits,
  type Table,
  tableSource,
  type Unit,
  unitSource,
} from "./tables.ts";

const FORMAT_1 = "893a331";
const OLD_RUNTIME = "cmake-modules/link/detail/registration";
const stub = (name: string) => path.join(import.meta.dirname, "stubs", name);

export const lacksFormat1 = (await execa({ cwd: root, reject: false })`git cat-file -e ${FORMAT_1}`)
  .failed;

/** A name that ends in .so is a library's; any other is a program's, made from stubs/main.c. */
export interface Binary {
  name: string;
  images?: Image[];
  format?: 1 | 2;
  isSealed?: boolean;
  /** The code that installed archives bring. */
  archives?: Omit<Table, "isArchive">[];
  /** Units that it leaves to another binary's device link. */
  open?: Unit[];
  needs?: string[];
  runtime?: "13" | "12" | "static" | "none";
  flags?: string[];
  compileFlags?: string[];
}

export interface Registered {
  /** `<binary>/<index>` for an image, or "driver" where the driver links the parts. */
  image: string;
  parts: string[];
  /** `<binary>:<unit>`, with "!" behind one that came after __cudaRegisterFatBinaryEnd. */
  kernels: string[];
}

/** The link writes where each constructor is into the manifest, so that all can be called early. */
function recordConstructors(file: string): void {
  const bytes = readFileSync(file);
  const room = /\nconstructors((?: 0{16})+)\n/.exec(bytes.toString("latin1"));
  if (!room) return;
  const addresses = readSymbols(new Elf(Bytes.of(file, bytes)), ".symtab", "construct_").map(
    ({ value }) => ` ${value.toString(16).padStart(16, "0")}`,
  );
  bytes.write(addresses.join(""), room.index + "\nconstructors".length, room[1].length);
  writeFileSync(file, bytes);
}

/** Builds the stubs in `scratch`, and returns a function that links binaries in a new folder there. */
export async function workshop(scratch: string, commonFlags: string[] = []) {
  const cc = (args: string[], cwd = scratch, input?: string) => execa("cc", args, { cwd, input });
  const library = (name: string, ...args: string[]) =>
    cc(["-shared", "-fPIC", `-Wl,-soname,${name}`, "-o", name, ...args]);
  await library("libprobe.so", stub("probe.c"), "-ldl", "-pthread", `-Wl,-rpath,${scratch}`);
  await library("libcuda.so.1", stub("driver.c"));
  for (const version of ["12", "13"]) {
    const options = [`-DRUNTIME="${version}"`, "-Wl,--default-symver", "libprobe.so"];
    await library(`libcudart.so.${version}`, stub("cudart.c"), ...options, `-Wl,-rpath,${scratch}`);
  }
  // The same symbols under another name, as auditwheel makes it.
  writeFileSync(path.join(scratch, "copy.map"), "libcudart.so.13 { *; };");
  const asCopy = ['-DRUNTIME="copy"', "-Wl,--version-script=copy.map", "libprobe.so"];
  await library("libcudart-copy.so", stub("cudart.c"), ...asCopy, `-Wl,-rpath,${scratch}`);
  await cc(["-fPIC", "-c", stub("main.c")]);
  mkdirSync(path.join(scratch, "objects"));
  if (!lacksFormat1) {
    await execa({ cwd: root })`git archive -o ${scratch}/old.tar ${FORMAT_1} ${OLD_RUNTIME}`;
    await execa({ cwd: scratch })`tar -xf old.tar`;
  }

  async function compile(source: string, ...flags: string[]): Promise<string> {
    const key = createHash("sha1").update(`${source} ${flags}`).digest("hex");
    const object = path.join(scratch, "objects", `${key}.o`);
    const args = ["-fPIC", ...commonFlags, ...flags, "-xc", "-c", "-", "-o", object];
    if (!existsSync(object)) await cc(args, scratch, source);
    return object;
  }

  async function link(binary: Binary, folder: string): Promise<void> {
    const { name, images = [], format, isSealed, needs = [], runtime = "13", flags = [] } = binary;
    const tables: Table[] = [
      ...(images.length > 0
        ? [{ name, images, format, isSealed, hasRuntime: runtime !== "none" }]
        : []),
      ...(binary.archives ?? []).map((archive) => ({ ...archive, isArchive: true })),
    ];
    const inputs = [];
    for (const table of tables) {
      const home = table.format === 1 ? [scratch, OLD_RUNTIME] : [root, "cmake-modules/runtime"];
      const source = tableSource(table, path.join(...home, "start.c"), name);
      inputs.push(await compile(source, ...(binary.compileFlags ?? [])));
    }
    const units = [...tables.flatMap(linkedUnits), ...(binary.open ?? [])];
    const sources = new Set(units.map((unit) => unitSource(unit, name)));
    inputs.push(await compile([...sources].join("\n")));
    if (runtime === "static") {
      const options = [`-DRUNTIME="${name}"`, "-fvisibility=hidden"];
      inputs.push(await compile(`#include "${stub("cudart.c")}"`, ...options));
    }
    const libraries = ["libprobe.so", ...(/\d/.test(runtime) ? [`libcudart.so.${runtime}`] : [])];
    await cc(
      [
        ...(name.endsWith(".so") ? ["-shared", `-Wl,-soname,${name}`] : [`${scratch}/main.o`]),
        `-Wl,--no-as-needed,--wrap=calloc,--wrap=dlopen,-rpath,$ORIGIN:${scratch}`,
        "-Wl,--wrap=cudaLaunchKernel",
        ...(images.length > 0 && format !== 1 ? ["-Wl,--wrap=__cudaRegisterVar"] : []),
        ...[...flags, ...commonFlags, ...inputs, ...needs],
        ...[...libraries.map((each) => path.join(scratch, each)), "-ldl", "-o", name],
      ],
      folder,
    );
    recordConstructors(path.join(folder, name));
  }

  return async (...binaries: Binary[]) => {
    const folder = mkdtempSync(path.join(scratch, "case-"));
    const at = (name: string) => path.join(folder, name);
    for (const binary of binaries) await link(binary, folder);
    if (!existsSync(at("app"))) await link({ name: "app", runtime: "none" }, folder);

    /** Runs the program `app`. The steps are those of stubs/main.c. */
    async function run(steps: string[] = [], env: Record<string, string> = {}) {
      const options = {
        cwd: folder,
        env: { LD_LIBRARY_PATH: `${folder}:${scratch}`, ...env },
        reject: false,
      };
      const { exitCode, signal, stdout, stderr } = await execa(at("app"), steps, options);
      const lines = stdout.split("\n").filter(Boolean);
      const words = (text: string) => text.split(" ").filter(Boolean).sort();
      const registered: Registered[] = lines
        .filter((line) => line.startsWith("image\t"))
        .map((line) => line.split("\t"))
        .map(([, image, parts, kernels]) => ({
          image,
          parts: words(parts),
          kernels: words(kernels),
        }))
        .sort((a, b) => (`${a.kernels}` < `${b.kernels}` ? -1 : 1));
      const events = lines.filter((line) => !line.startsWith("image\t"));
      return { status: signal ?? exitCode, stderr, registered, events };
    }
    return { at, run };
  };
}
