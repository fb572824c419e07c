// The rules of cmake-modules/runtime/late.h.
import { gather, type Hosts } from "./choose.ts";
import { type Loaded, registersHere, sameTable } from "./loaded.ts";
import type { Weld } from "./weld.ts";

/**
 * The images that start with `first`, if each can register by itself beside earlier ones whose
 * variables it shares. Unless that is preferred, they do so only once CUDA is in use.
 */
export function lateStart(
  first: Weld,
  loaded: Loaded,
  hosts: Hosts,
): { group: Set<Weld>; isPreferred: boolean } | undefined {
  const { group, passedOver } = gather(first, loaded, hosts, false);
  const stateful = ({ members }: Weld): Weld["members"] =>
    members.filter(({ shared, reached }) => shared && reached);
  const canBeAlone = (weld: Weld): boolean =>
    weld.format > 1 &&
    Boolean(weld.digest) &&
    !loaded.stale().has(weld) &&
    stateful(weld).every((unit) =>
      unit.place === "lower"
        ? weld.late && loaded.homeOf(unit)?.weld.format === 2
        : !loaded
            .holdersOf(unit)
            .some(
              (other) =>
                other.unit.place !== "lower" &&
                other.unit.shared &&
                other.unit.reached &&
                !sameTable(other.weld, weld) &&
                loaded.areTwins({ weld, unit }, other),
            ),
    );
  const registering = [...group].filter(({ members }) => members.some(registersHere));
  const needy = registering.filter((weld) => stateful(weld).some(({ place }) => place === "lower"));
  if (passedOver.size === 0 || needy.length === 0 || !registering.every(canBeAlone))
    return undefined;
  return { group, isPreferred: needy.every(({ late }) => late === "always") };
}
