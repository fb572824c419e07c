import type { Spec } from "../case/schema.ts";
import { AXES, type Axes, type Axis, type Cell } from "./config.ts";
import { installedValues } from "./installed.ts";

/** Every combination of a table's values. */
export function expandAxes(table: Axes): Cell[] {
  let cells: Cell[] = [{}];
  for (const axis of AXES) {
    const values = table[axis]?.flatMap((value) => (value === "*" ? installedValues(axis) : value));
    if (values)
      cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, [axis]: value })));
  }
  return cells;
}

/** The cell less the axes that the case settles itself, so that it is not built twice over. */
export function cellFor(spec: Spec, cell: Cell): Cell {
  const own: Partial<Record<Axis, string>> = {
    generator: spec.generator,
    cuda: spec.variables?.CMAKE_CUDA_COMPILER,
    configuration: spec.configuration ?? spec.variables?.CMAKE_BUILD_TYPE,
    libraries: spec.variables?.BUILD_SHARED_LIBS,
    architectures: spec.architectures ?? spec.variables?.CMAKE_CUDA_ARCHITECTURES,
  };
  return Object.fromEntries(
    Object.entries(cell).filter(([axis]) => own[axis as Axis] === undefined),
  );
}

export function cellSettings(cell: Cell): string[] {
  return Object.entries(cell).map(([axis, value]) => `${axis}=${value}`);
}
