// Replays the toolkit's link.stub: each module's constructor calls the function named after its id,
// and the image is registered when as many calls have come as the device link had modules.
import type { Module } from "../device/unit.ts";
import type { Binary } from "../loader/binary.ts";
import type { Process } from "../loader/process.ts";
import type { Member, Program } from "./program.ts";

const REGISTER = "__cudaRegisterLinkedBinary";

function linksOf(binary: Binary): Program[] {
  const { awaited, images: all } = binary.device();
  if (awaited.length === 0) return [];
  // A host link made by nvcc adds a device link of nothing.
  const filled =
    all.length > awaited.length && all.filter((image) => image.symbols()?.length !== 0);
  const images = filled && filled.length > 0 ? filled : all;
  const links =
    images.length === awaited.length
      ? awaited.map((ids, index) => ({ ids, images: images.slice(index, index + 1) }))
      : [{ ids: awaited.flat(), images }];
  return links.map((link) => ({
    binary,
    ...link,
    arrivals: [],
    registered: [],
    fallback: [],
    lto: false,
    welded: false,
  }));
}

/** The binary whose device link receives a module's call. */
function registrarOf(process: Process, { binary, module }: Member): Binary | undefined {
  const target = process.resolve(binary, REGISTER + module.id, "__cuda");
  return target?.device().awaited.some((ids) => ids.includes(module.id)) ? target : undefined;
}

/** `taken` are the modules whose calls go to Cuweld's registration code. */
export function stockPrograms(process: Process, taken: Set<Module>): Program[] {
  const programs = process.binaries.flatMap(linksOf);
  for (const binary of process.stages.flatMap(({ initialised }) => initialised)) {
    for (const module of binary.device().modules) {
      if (taken.has(module)) continue;
      const registrar = registrarOf(process, { binary, module });
      programs
        .find((program) => program.binary === registrar && program.ids.includes(module.id))
        ?.arrivals.push({ binary, module });
    }
  }
  for (const program of programs) {
    const { arrivals, ids } = program;
    if (arrivals.length >= ids.length) program.registered = arrivals.slice(0, ids.length);
    program.fallback = program.registered;
    program.lto = arrivals.some(({ module }) => module.codes.some(({ kind }) => kind === "lto"));
  }
  return programs;
}
