// How Cuweld's programs relate to one another once loaded: see "At load time" in docs/linking.md.
import type { ListedModule } from "../../device/manifest.ts";
import type { Weld } from "./weld.ts";

export const comesFrom = (module: ListedModule, weld: Weld): boolean =>
  module.place === "lower" && module.origin === weld.name;

/** Whether some loaded binary holds the module's code. */
export const hasCode = ({ key }: ListedModule, loaded: Weld[]): boolean =>
  loaded.some(({ byKey }) => (byKey.get(key)?.place ?? "lower") !== "lower");

export function connected(a: Weld, b: Weld, loaded: Weld[]): boolean {
  if (a.runtime !== b.runtime || a.onDemand !== b.onDemand) return false;
  const outdated = (upper: Weld, lower: Weld): boolean =>
    upper.modules.some((module) => comesFrom(module, lower) && !hasCode(module, loaded));
  return a.modules.some(({ key }) => b.byKey.has(key)) || outdated(a, b) || outdated(b, a);
}

/** `first`, and those of `candidates` that are connected to it, directly or not. */
export function gather(first: Weld, candidates: Weld[], loaded: Weld[]): Weld[] {
  const group = new Set([first]);
  for (const member of group) {
    for (const other of candidates) {
      if (!group.has(other) && connected(member, other, loaded)) group.add(other);
    }
  }
  return [...group];
}

/** A module with variables that both programs can get to. */
export function inCommon(a: Weld, b: Weld): ListedModule | undefined {
  return a.modules.find((module) => {
    if (!module.shared || !module.reached) return false;
    const rebuilt = comesFrom(module, b) ? b.modules.find(({ id }) => id === module.id) : undefined;
    const twin = b.byKey.get(module.key) ?? rebuilt;
    return twin?.shared && twin.reached;
  });
}

/** The library whose device code is no longer what the program's image was linked from. */
export function replacedLibrary({ modules }: Weld, loaded: Weld[]): string | undefined {
  return modules.find((module) => {
    const homes = loaded.filter((weld) => comesFrom(module, weld));
    return homes.length > 0 && !homes.some(({ byKey }) => byKey.get(module.key)?.place === "own");
  })?.origin;
}

const rank = ({ lto }: Weld): number => ["none", "partial", "full"].indexOf(lto);

/** Gives each program the largest image that holds its code; undefined if that cannot be done. */
export function chooseImages(group: Weld[], loaded: Weld[]): Map<Weld, Weld> | undefined {
  const images = group
    .filter((weld) => weld.digest && !replacedLibrary(weld, loaded))
    .sort((a, b) => b.modules.length - a.modules.length || rank(b) - rank(a));
  const hosts = new Map<Weld, Weld>();
  for (const weld of group) {
    const host = images.find(({ byKey }) =>
      weld.modules.every(({ key, reached }) => !reached || byKey.has(key)),
    );
    if (!host) return undefined;
    hosts.set(weld, host);
  }
  const splits = group.some((a) =>
    group.some((b) => hosts.get(a) !== hosts.get(b) && inCommon(a, b)),
  );
  return splits ? undefined : hosts;
}
