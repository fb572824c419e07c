import { execa } from "execa";
import type { Timed } from "../cmake.ts";
import type { Comparison } from "../report.ts";
import { range } from "../scratch.ts";
import type { Tree } from "./tree.ts";

export type Measure = (peer: Tree, cuweld: Tree) => Promise<Omit<Comparison, "work" | "peer">>;

const count = ({ output }: Timed, pattern: RegExp): number => output.match(pattern)?.length ?? 0;

const times = (peer: Timed, cuweld: Timed): Awaited<ReturnType<Measure>> => ({
  unit: "s",
  values: { peer: peer.seconds, cuweld: cuweld.seconds },
  note: `device links: ${count(cuweld, /Cuweld: device link/g)}`,
});

export const cleanBuild: Measure = async (peer, cuweld) =>
  times(await peer.cleanBuild(), await cuweld.cleanBuild());

const STATEMENT = " totals.libraries += 2;";
const peerRebuilds = new WeakMap<Tree, Timed>();

/** The peer repeats the same work after any edit of the file, so it is timed once. */
export const hostEdit =
  (movesLines: boolean): Measure =>
  async (peer, cuweld) => {
    const rebuilt = peerRebuilds.get(peer) ?? (await peer.rebuildAfterHostEdit(STATEMENT));
    peerRebuilds.set(peer, rebuilt);
    return times(
      rebuilt,
      await cuweld.rebuildAfterHostEdit(movesLines ? `\n${STATEMENT}` : STATEMENT),
    );
  };

export const kernelTime: Measure = async (peer, cuweld) => {
  const [theirs, ours] = [await peer.run(), await cuweld.run()];
  if (!theirs || !ours) return { unit: "ms", note: "built, not run: no GPU" };
  const checksums = new Set([theirs, ours].map(({ output }) => /^checksum.*/m.exec(output)?.[0]));
  return {
    unit: "ms",
    values: { peer: theirs.milliseconds, cuweld: ours.milliseconds },
    wrong: checksums.size > 1,
    note: checksums.size > 1 ? "the results differ" : "same results",
  };
};

const each =
  (unit: string, value: (tree: Tree) => Promise<number>): Measure =>
  async (peer, cuweld) => ({
    unit,
    values: { peer: await value(peer), cuweld: await value(cuweld) },
  });

export const idleCommands: Measure = each("commands", async (tree) => {
  await tree.cleanBuild();
  return count(await tree.build(), /^\[\d+\/\d+\]/gm);
});

export const freshConfigureTime: Measure = each(
  "s",
  async (tree) => (await tree.configure("--fresh")).seconds,
);

/** The trees are configured already, so compiler detection does not water the ratio down. */
export const configureTime = (runs: number): Measure =>
  each("s", async (tree) => {
    const seconds: number[] = [];
    for (const _ of range(runs)) seconds.push((await tree.configure()).seconds);
    return Math.min(...seconds);
  });

/** Compilations that ccache did not serve in a second build from clean. */
export const cacheMisses: Measure = each("misses", async (tree) => {
  const ccache = execa({ env: tree.env });
  await tree.cleanBuild();
  await ccache`ccache --zero-stats`;
  const compilations = count(await tree.build("--clean-first"), /Building \w+ object/g);
  const { stdout } = await ccache`ccache --print-stats`;
  const hits = [...stdout.matchAll(/^(?:direct|preprocessed)_cache_hit\t(\d+)$/gm)];
  return hits.reduce((left, [, number]) => left - Number(number), compilations);
});
