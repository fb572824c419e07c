import fc from "fast-check";
import { expect, test } from "vitest";
import { fixture, project } from "../../test/fixture.ts";
import { startOrder } from "./order.ts";

const job = (sources, family = `${Math.random()}`) => ({
  size: { sources, perSource: 1, serial: 1, family },
});
const jobs = (count, sources) => Array.from({ length: count }, () => job(sources));
const widths = (list, cores) => startOrder(list, cores).map(({ width }) => width);

test("a large job among small ones starts first, with most of the cores", () => {
  const [first, ...rest] = startOrder([...jobs(20, 2), job(400)], 16);
  expect(first.size.sources).toBe(400);
  expect(first.width).toBeGreaterThanOrEqual(14);
  expect(rest.map(({ width }) => width)).toEqual(Array(20).fill(1));
});

test("equal jobs take a core each, and the one left over takes all", () => {
  expect(widths(jobs(3, 100), 2)).toEqual([1, 1, 2]);
  expect(widths(jobs(4, 100), 2)).toEqual([1, 1, 1, 1]);
});

test("a job waits for no more cores than it has sources", () => {
  const slow = { size: { ...job(3).size, perSource: 5 } };
  expect(widths([slow], 16)).toEqual([3]);
});

test("the jobs of one family are kept apart", () => {
  const order = startOrder([job(2, "a"), job(2, "a"), job(2, "b"), job(2, "b")], 2);
  expect(order.map(({ size }) => size.family).join("")).toBe("abab");
});

test("every job is started once, with cores that exist", () => {
  const counts = fc.array(fc.integer({ min: 1, max: 500 }));
  const property = fc.property(counts, fc.integer({ min: 1, max: 64 }), (sources, cores) => {
    const order = startOrder(
      sources.map((count) => job(count)),
      cores,
    );
    expect(order.map(({ size }) => size.sources).sort()).toEqual([...sources].sort());
    expect(order.filter(({ width }) => width < 1 || width > cores)).toEqual([]);
  });
  fc.assert(property);
});

test("the build tool of a project with many sources is given its cores", async () => {
  const show = project('add_custom_target(show ALL sh -c [[echo "flags: $MAKEFLAGS"]] VERBATIM)');
  const files = {
    "z/CMakeLists.txt": show,
    "z/case.toml": "build = { output = 'flags: .*-j[34]' }",
  };
  for (let index = 0; index < 100; index++) files[`z/${index}.cu`] = "";
  for (const name of "abcdef") files[`${name}/CMakeLists.txt`] = project();
  const { z } = await fixture(files).run({ jobs: 4, with: ["generator=Unix Makefiles"] });
  expect(z).toMatchObject({ outcome: "passed" });
});
