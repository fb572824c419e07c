import { readSymbols, STT_FILE } from "../binary/symbols.ts";
import type { Binary } from "../loader/binary.ts";

/** What including <iostream> leaves in any file, and the C++ library's own files. */
const BOILERPLATE =
  /^_ZS?t|^_ZN(St|9__gnu)|__static_initialization|^__cxx_global|^_GLOBAL__sub_I_.*\.|^[.$]/;
const CXX_LIBRARY =
  /^(eh_|ios_|compatibility|system_error|future|.*locale|.*-inst|memory_resource).*\.(cc|o)$/;

/**
 * The source files of a binary that have static initialisers, by a key that is the same wherever
 * the same object file was linked. Undefined when stripping or host LTO has erased them.
 */
export function initialisedSources(binary: Binary): Map<string, string> | undefined {
  const files: { name: string; locals: string[] }[] = [];
  for (const { name, type, binding, other } of readSymbols(binary.elf, ".symtab")) {
    const homeless = /crt/.test(files.at(-1)?.name ?? "crt");
    if (name.startsWith("_sub_I_") || (homeless && name.startsWith("_GLOBAL__sub_I_")))
      return undefined;
    if (type === STT_FILE) files.push({ name, locals: [] });
    else if (binding === "local" && other === 0) files.at(-1)?.locals.push(name);
  }
  if (files.length === 0) return undefined;
  const sources = new Map<string, string>();
  for (const { name, locals } of files) {
    // The linker lists the symbols it made local after the last file's own.
    const end = locals.findLastIndex((local) => local.startsWith("_GLOBAL__sub_I_"));
    const own = locals.filter(
      (local, at) => (at <= end || local.startsWith("_ZL")) && !BOILERPLATE.test(local),
    );
    if (end < 0 || own.length === 0 || CXX_LIBRARY.test(name)) continue;
    const source = name.replace(/^tmpxft_[\da-f_]+-\d+_(.*)\.cudafe1\.cpp$/, "$1.cu");
    sources.set([source, ...own.sort()].join(" "), source);
  }
  return sources;
}

/** Whether a binary has constructors besides the C library's and CUDA's, going by their number. */
export function hasOwnInitialisers(binary: Binary): boolean {
  const { modules, standalone, listed } = binary.device();
  const units = modules.length + standalone.length + Math.min(1, listed.length);
  const staticRuntime = units > 0 && binary.symbols("__cudaRegisterFatBinary").size === 0;
  return binary.elf.contents(".init_array").size / 8 > 1 + units + (staticRuntime ? 2 : 0);
}
