import { readableCode } from "../device/symbols.ts";
import type { Unit } from "../device/unit.ts";

const BUDGET = 24 << 20;

/** Whether the names in all of `units` can be read quickly. Registration is checked regardless. */
export const fitsBudget = (units: Unit[]): boolean =>
  units.reduce((total, { codes }) => total + (readableCode(codes)?.size ?? 0), 0) <= BUDGET;
