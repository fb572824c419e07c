import type { Pattern } from "../pattern.ts";
import { CUWELD } from "./cuweld.ts";
import { DEVICE_LINK } from "./device-link.ts";
import { HOST_LINK } from "./host-link.ts";
import { RUN_TIME } from "./run-time.ts";
import { TOOLCHAIN } from "./toolchain.ts";

/** The first pattern that matches a line explains it, so narrow ones come before wide ones. */
export const PATTERNS: Pattern[] = [
  ...CUWELD,
  ...TOOLCHAIN,
  ...DEVICE_LINK,
  ...HOST_LINK,
  ...RUN_TIME,
];
