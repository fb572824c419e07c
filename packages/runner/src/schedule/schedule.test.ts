import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cores } from "./cores.ts";
import { GpuPool } from "./gpus.ts";

const pause = fc.integer({ min: 0, max: 3 });

test("builds never use more cores than there are, and a lone one gets all", async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 8 }),
    fc.array(fc.tuple(pause, pause, fc.integer({ min: 1, max: 8 }))),
    async (total, jobs) => {
      const cores = new Cores(total);
      let used = 0;
      const build = async (count, ms) => {
        used += count;
        expect(used).toBeLessThanOrEqual(total);
        await setTimeout(ms);
        used -= count;
        return count;
      };
      await Promise.all(
        jobs.map(async ([arrive, ms, wanted]) => {
          await setTimeout(arrive);
          const width = Math.min(wanted, total);
          await cores.hold(width, async (lease) => {
            expect(await lease.widen((count) => build(count, ms))).toBeGreaterThanOrEqual(width);
            lease.keep(1);
            await build(1, ms);
          });
        }),
      );
      await setTimeout(0);
      expect(await cores.hold(1, (lease) => lease.widen(async (count) => count))).toBe(total);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test("a job that only waits for a GPU lets the next one build", async () => {
  const cores = new Cores(1);
  let built = (_) => {};
  const next = new Promise((resolve) => {
    built = resolve;
  });
  const waiting = cores.hold(1, (lease) => {
    lease.keep(0);
    return next;
  });
  await cores.hold(1, async () => built("built meanwhile"));
  expect(await waiting).toBe("built meanwhile");
});

test("no GPU is given out beyond 100 percent, or twice to one run", async () => {
  const share = fc.record({
    gpus: fc.integer({ min: 1, max: 3 }),
    percent: fc.integer({ min: 1, max: 100 }),
    ms: pause,
  });
  const property = fc.asyncProperty(fc.array(share), async (shares) => {
    const load = { a: 0, b: 0, c: 0 };
    const pool = new GpuPool(Object.keys(load));
    await Promise.all(
      shares.map((each) =>
        pool.use(each, async (ids) => {
          expect(new Set(ids).size).toBe(each.gpus);
          for (const id of ids) load[id] += each.percent;
          expect(Math.max(...Object.values(load))).toBeLessThanOrEqual(100);
          await setTimeout(each.ms);
          for (const id of ids) load[id] -= each.percent;
        }),
      ),
    );
  });
  await fc.assert(property, { numRuns: 40 });
});
