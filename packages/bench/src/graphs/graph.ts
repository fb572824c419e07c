export const LINKERS = ["bfd", "gold", "lld", "mold"] as const;
export const FLAGS = [
  "hidden",
  "version-script",
  "symbolic",
  "symbolic-functions",
  "as-needed",
  "no-undefined",
  "gc-sections",
  "exclude-libs",
  "host-lto",
] as const;

export type Linker = (typeof LINKERS)[number];
export type Flag = (typeof FLAGS)[number];
export type Kind = "STATIC" | "SHARED" | "OBJECT" | "INTERFACE" | "EXECUTABLE";
export type Visibility = "PRIVATE" | "PUBLIC" | "INTERFACE";

/** "device": device functions and no kernel. "both": a kernel too, and a host function for it. */
export type Code = "none" | "host" | "device" | "both";

export interface Target {
  /** Higher targets link lower ones; a link upwards closes a cycle. The highest is the program. */
  id: number;
  kind: Kind;
  code: Code;
}

export interface Link {
  from: number;
  to: number;
  visibility: Visibility;
}

export interface Graph {
  /** "plain" is CMake alone, with relocatable device code on. It often gets the result wrong. */
  mode: "wrapped" | "adopted" | "plain";
  configuration: "Release" | "Debug";
  linker: Linker;
  flags: Flag[];
  /** From the lowest up. */
  targets: Target[];
  links: Link[];
}

export const hasDeviceCode = ({ code }: Target): boolean => code === "device" || code === "both";
export const hasHostCode = ({ code }: Target): boolean => code === "host" || code === "both";

/** The targets at the end of one of the first links and any number of the further ones. */
export function reached(graph: Graph, first: Link[], further: Link[]): Target[] {
  const ids = new Set(first.map(({ to }) => to));
  for (const id of ids) for (const { from, to } of further) if (from === id) ids.add(to);
  return graph.targets.filter(({ id }) => ids.has(id));
}

/** The libraries whose functions CMake lets a target call. Objects reach their own consumer only. */
export function visibleFrom(graph: Graph, target: Target): Target[] {
  const own = graph.links.filter(
    (link) => link.from === target.id && link.visibility !== "INTERFACE",
  );
  const passedOn = graph.links.filter(({ visibility }) => visibility !== "PRIVATE");
  return reached(graph, own, passedOn).filter(
    ({ id, kind }) => id !== target.id && (kind !== "OBJECT" || own.some(({ to }) => to === id)),
  );
}

export function describeGraph({
  mode,
  configuration,
  linker,
  flags,
  targets,
  links,
}: Graph): string {
  const lines = targets.map(({ id, kind, code }) => {
    const own = links
      .filter(({ from }) => from === id)
      .map((link) => `${link.visibility} t${link.to}`);
    return `  t${id} ${kind} (${code})${own.length > 0 ? ` -> ${own.join(", ")}` : ""}`;
  });
  return [[mode, configuration, linker, ...flags].join(", "), ...lines].join("\n");
}
