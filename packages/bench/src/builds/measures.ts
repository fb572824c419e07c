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

const rebuilds = new WeakMap<Tree, Map<string, Promise<Timed>>>();

/** Each edit is made once in a tree, however many rows compare it with a peer. */
export const edit =
  (file: string, statement: string, addition: string): Measure =>
  async (peer, cuweld) => {
    const rebuilt = (tree: Tree): Promise<Timed> => {
      const done = rebuilds.get(tree) ?? new Map<string, Promise<Timed>>();
      const key = `${file} ${statement}`;
      const timed = done.get(key) ?? tree.rebuildAfterEdit(file, statement, addition);
      rebuilds.set(tree, done.set(key, timed));
      return timed;
    };
    return times(await rebuilt(peer), await rebuilt(cuweld));
  };

export const relink =
  (forget: boolean): Measure =>
  (peer, cuweld) =>
    each("s", (tree) => least(forget ? 1 : 3, () => tree.relink(forget)))(peer, cuweld);

async function least(runs: number, work: () => Promise<Timed>): Promise<number> {
  const seconds: number[] = [];
  for (const _ of range(runs)) seconds.push((await work()).seconds);
  return Math.min(...seconds);
}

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

export const strippedSize = (name: string): Measure =>
  each("kB", async (tree) => (await tree.strippedSize(name)) / 1000);

export const installedSize: Measure = each(
  "kB",
  async (tree) => (await tree.installedSize()) / 1000,
);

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
  each("s", (tree) => least(runs, () => tree.configure()));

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
