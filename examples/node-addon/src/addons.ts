import { createRequire } from "node:module";

export interface Routes {
  /** Sets the unit of `length`, for this addon only. It starts as 1 metre. */
  setUnit(metres: number): void;
  /** Measures, on the GPU, the route through points given as x, y in metres. */
  length(route: Float64Array): number;
}

export function load(name: "metric" | "imperial"): Routes {
  return createRequire(import.meta.url)(`../build/Release/${name}.node`);
}
