import { cString, u64 } from "./bytes.ts";
import type { Elf } from "./elf.ts";

const TAG = { needed: 1, soname: 14, rpath: 15, symbolic: 16, runpath: 29, flags: 30 };
const DT_FLAGS_1 = 0x6ffffffb;
const DF_SYMBOLIC = 2;
const DF_1_NODEFLIB = 0x800;
const DF_1_PIE = 0x8000000;

export interface Dynamic {
  needed: string[];
  soname: string | undefined;
  rpath: string | undefined;
  runpath: string | undefined;
  symbolic: boolean;
  noDefaultPaths: boolean;
  pie: boolean;
}

export function readDynamic(elf: Elf): Dynamic {
  const section = elf.section(".dynamic");
  const entries: [tag: number, value: number][] = [];
  elf.contents(section).eachRecord(16, (chunk, at) => {
    entries.push([u64(chunk, at), u64(chunk, at + 8)]);
  });
  const names = elf.contents(section && elf.sections[section.link]).read();
  const values = (tag: number): number[] => entries.filter(([t]) => t === tag).map(([, v]) => v);
  const texts = (tag: number): string[] => values(tag).map((at) => cString(names, at));
  const flag = (tag: number, bit: number): boolean => values(tag).some((value) => value & bit);
  return {
    needed: texts(TAG.needed),
    soname: texts(TAG.soname)[0],
    rpath: texts(TAG.rpath)[0],
    runpath: texts(TAG.runpath)[0],
    symbolic: values(TAG.symbolic).length > 0 || flag(TAG.flags, DF_SYMBOLIC),
    noDefaultPaths: flag(DT_FLAGS_1, DF_1_NODEFLIB),
    pie: flag(DT_FLAGS_1, DF_1_PIE),
  };
}
