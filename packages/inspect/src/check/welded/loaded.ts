// How the images of a process are related. cmake-modules/runtime/relate.h has the same rules.
import { type ListedUnit, unitsOf } from "../../device/manifest.ts";
import { groupBy } from "../../group-by.ts";
import { lazy } from "../../lazy.ts";
import type { Binary } from "../../loader/binary.ts";
import type { Weld } from "./weld.ts";

/** A member, and the image that lists it. */
export interface Holding {
  weld: Weld;
  unit: ListedUnit;
}

/** Two images that can both get to the variables of a member of the first. */
export interface Sharing extends Holding {
  other: Weld;
}

const usesVariables = ({ shared, reached }: ListedUnit): boolean => shared && reached;

export const comesFrom = (unit: ListedUnit, weld: Weld): boolean =>
  unit.place === "lower" && unit.origin === weld.name;

export const registersHere = ({ place }: ListedUnit): boolean =>
  place === "own" || place === "open";

export const sameTable = (a: Weld, b: Weld): boolean =>
  a.binary === b.binary && a.manifest === b.manifest;

/** The images that a binary's registration code finds, in the loader's order. */
export class Loaded {
  readonly welds: Weld[];
  private readonly holdings: Map<string, Holding[]>;
  private readonly withCode: Set<string>;
  private readonly names: Set<string>;

  constructor(welds: Weld[]) {
    this.welds = welds;
    this.names = new Set(welds.map(({ name }) => name));
    const all = welds.flatMap((weld) => weld.members.map((unit) => ({ weld, unit })));
    const rank = ({ unit }: Holding): number => Number(!registersHere(unit));
    this.holdings = groupBy(
      all.sort((a, b) => rank(a) - rank(b)),
      ({ unit }) => unit.key,
    );
    const held = welds
      .flatMap(unitsOf)
      .filter(({ place, isDropped }) => place !== "lower" && !isDropped);
    this.withCode = new Set(held.map(({ key }) => key));
  }

  /** A unit's own binaries first, then the others. */
  holdersOf({ key }: ListedUnit): Holding[] {
    return this.holdings.get(key) ?? [];
  }

  hasCode({ key }: ListedUnit): boolean {
    return this.withCode.has(key);
  }

  /** The image whose binary has dropped some code of `group`, so that the driver cannot link it. */
  sealedIn(group: Weld[]): Weld | undefined {
    return group
      .flatMap((weld) => unitsOf(weld).map((unit) => this.homeOf(unit) ?? { weld, unit }))
      .find(({ unit }) => unit.isDropped && !this.hasCode(unit))?.weld;
  }

  /** Whether the unit's library has no device code any more, and nothing else has the unit's. */
  isLost(unit: ListedUnit): boolean {
    const { place, reached, origin = "" } = unit;
    return place === "lower" && reached && !this.hasCode(unit) && !this.names.has(origin);
  }

  /** A unit of `weld` whose code its library has replaced since `weld` was linked. */
  replaced(weld: Weld, library?: Weld): ListedUnit | undefined {
    return unitsOf(weld).find(
      (unit) => (!library || comesFrom(unit, library)) && this.isReplaced(unit),
    );
  }

  /** The binary whose host variables the unit's device variables follow, if they follow any. */
  witnessOf(holding: Holding): Binary | undefined {
    const home = holding.unit.place === "lower" ? this.homeOf(holding.unit) : holding;
    return home?.weld.witnesses.get(home.unit);
  }

  /** Whether two holders of one unit are to have one copy of its variables. */
  areTwins(a: Holding, b: Holding): boolean {
    const [mine, theirs] = [this.witnessOf(a), this.witnessOf(b)];
    return !mine || !theirs || mine === theirs;
  }

  twinIn(other: Weld, holding: Holding): ListedUnit | undefined {
    return this.holdersOf(holding.unit).find(
      (each) => each.weld === other && this.areTwins(holding, each),
    )?.unit;
  }

  /** Each member of `weld` with variables, and each image that can get to the same ones. */
  sharings(weld: Weld): Sharing[] {
    return weld.members.filter(usesVariables).flatMap((unit) => {
      const twins = this.holdersOf(unit).filter((other) => this.areTwins({ weld, unit }, other));
      const successors = (this.isReplaced(unit) ? this.welds : [])
        .filter((other) => comesFrom(unit, other))
        .flatMap((other) => other.members.map((each) => ({ weld: other, unit: each })))
        .filter((other) => other.unit.id === unit.id);
      return [...twins, ...successors]
        .filter((other) => usesVariables(other.unit))
        .map((other) => ({ weld, unit, other: other.weld }));
    });
  }

  readonly stale = lazy(() => new Set(this.welds.filter((weld) => this.replaced(weld))));

  /** Where the library of a lower unit has it as its own. */
  homeOf(wanted: ListedUnit): Holding | undefined {
    return this.holdersOf(wanted).find(
      ({ weld, unit }) => comesFrom(wanted, weld) && registersHere(unit),
    );
  }

  private isReplaced(unit: ListedUnit): boolean {
    return unit.place === "lower" && this.names.has(unit.origin ?? "") && !this.homeOf(unit);
  }
}
