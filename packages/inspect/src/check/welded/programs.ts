// Replays Cuweld's registration code over the manifests of a process.
import type { Process } from "../../loader/process.ts";
import type { Finding } from "../finding.ts";
import type { Program } from "../program.ts";
import { againstLibraries, driverLink, secondCopy } from "./load-findings.ts";
import { chooseImages, connected, gather, inCommon } from "./load-rules.ts";
import { verify } from "./verify.ts";
import { type Weld, weldsOf } from "./weld.ts";

interface State {
  loaded: Weld[];
  /** For each program that has started, the one that it is registered with. */
  hosts: Map<Weld, { host: Weld; byDriver: boolean }>;
  findings: Finding[];
}

/** The programs that start together with `first`, taking in earlier ones that share a variable. */
function groupOf(first: Weld, { loaded, hosts, findings }: State): Weld[] {
  const group = gather(
    first,
    loaded.filter((weld) => !hosts.has(weld)),
    loaded,
  );
  for (const late of group) {
    for (const early of hosts.keys()) {
      const module = inCommon(late, early);
      if (!module) continue;
      const joinable = connected(late, early, loaded);
      findings.push(secondCopy(late, early, module.id, joinable));
      if (joinable) return gather(first, loaded, loaded);
    }
  }
  return group;
}

function start(first: Weld, state: State, process: Process): void {
  const { loaded, hosts, findings } = state;
  const group = groupOf(first, state);
  const chosen = chooseImages(group, loaded);
  if (!chosen) findings.push(driverLink(group, loaded, process.root.isExecutable));
  for (const weld of group) {
    findings.push(...againstLibraries(weld, loaded));
    hosts.set(weld, { host: chosen?.get(weld) ?? first, byDriver: !chosen });
  }
}

function toProgram(host: Weld, { loaded, hosts }: State): Program[] {
  const guests = loaded.filter((weld) => hosts.get(weld)?.host === host);
  const byDriver = guests.some((guest) => hosts.get(guest)?.byDriver);
  const members = guests.flatMap((guest) => guest.members);
  const listed = new Set(
    (byDriver ? guests : [host]).flatMap(({ modules }) => modules.map(({ id }) => id)),
  );
  const program = {
    binary: host.binary,
    images: host.image && !byDriver ? [host.image] : [],
    ids: [...listed],
    arrivals: members,
    // A guest's spare modules need not be in the image; nothing can launch their kernels.
    registered: members.filter(({ module }) => listed.has(module.id)),
    fallback: host.lto === "full" && !byDriver ? [] : members,
    lto: host.lto !== "none" && !byDriver,
    welded: true,
  };
  return guests.length > 0 ? [program] : [];
}

export function weldedPrograms(process: Process): { programs: Program[]; findings: Finding[] } {
  const state: State = { loaded: [], hosts: new Map(), findings: [] };
  for (const { initialised } of process.stages) {
    const added = process.binaries
      .filter((binary) => initialised.includes(binary))
      .flatMap((binary) => weldsOf(process, binary));
    state.loaded.push(...added);
    state.findings.push(...added.flatMap(verify));
    for (const weld of initialised.flatMap((binary) =>
      added.filter((each) => each.binary === binary),
    )) {
      const starts = !weld.onDemand || weld.members.length > 0;
      if (starts && !state.hosts.has(weld)) start(weld, state, process);
    }
  }
  return {
    programs: state.loaded.flatMap((weld) => toProgram(weld, state)),
    findings: state.findings,
  };
}
