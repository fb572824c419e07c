import type { Module, Unit } from "../device/unit.ts";
import type { Binary } from "../loader/binary.ts";

/** One copy of a module: the same object file may be linked into several binaries. */
export interface Member {
  binary: Binary;
  module: Module;
}

/** One device link, and what becomes of it in one process. */
export interface Program {
  /** The binary that holds the linked image. */
  binary: Binary;
  /** More than one only where a stripped binary's device links cannot be told apart. */
  images: Unit[];
  /** Ids of the modules that were linked. */
  ids: string[];
  /** The modules that report to this program, in the order in which they do. */
  arrivals: Member[];
  /** The modules whose kernels and variables it registers: none, if it never registers. */
  registered: Member[];
}
