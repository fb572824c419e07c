import { resolve } from "node:path";
import { Files } from "../binary/bytes.ts";
import { ELF64_MAGIC, Elf, ET_DYN, ET_EXEC, ET_REL } from "../binary/elf.ts";
import { findFiles, statInput } from "../binary/find-files.ts";
import { isArchive } from "../binary/objects.ts";
import { InputError } from "../input-error.ts";

export interface Input {
  path: string;
  /** An executable or shared library, as against an archive or object file. */
  loadable: boolean;
  /** Named by the caller, as against found in a folder. */
  named: boolean;
}

function named(path: string, files: Files): Input {
  const bytes = files.open(path);
  if (isArchive(bytes)) return { path, loadable: false, named: true };
  const { type } = new Elf(bytes);
  if (![ET_REL, ET_EXEC, ET_DYN].includes(type)) {
    throw new InputError(`${path}: expected a program, library or object, got ELF type ${type}`);
  }
  return { path, loadable: type !== ET_REL, named: true };
}

function found(path: string, files: Files): Input[] {
  const bytes = files.open(path);
  if (isArchive(bytes)) return [{ path, loadable: false, named: false }];
  const type = bytes.startsWith(ELF64_MAGIC) ? bytes.read(16, 2).readUInt16LE() : 0;
  return type === ET_EXEC || type === ET_DYN ? [{ path, loadable: true, named: false }] : [];
}

/** The files to check for one argument: the file itself, or the binaries and archives of a folder. */
export function listInputs(argument: string): Input[] {
  const path = resolve(argument);
  if (!statInput(path).isDirectory()) return [Files.during((files) => named(path, files))];
  const skipped = ["**/CMakeFiles/**", "**/stubs/**", "**/*.{o,h,hpp,cuh,cmake,cubin,debug}"];
  return findFiles(path, ["**"], skipped).flatMap((file) =>
    Files.during((files) => found(file, files)),
  );
}
