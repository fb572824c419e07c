// Libraries that get to the variables of a loaded one through a table of addresses.
import { describe, expect, test } from "vitest";
import { ASKED, build, library, lower, program, ran, stopped, tally } from "./scenario.ts";

const [left, right] = [{ name: "left" }, { name: "right" }];
const LAUNCH = "launch 12345678";
const over = (name, members, late) => ({ ...library(name, members), images: [{ members, late }] });
const told = ({ events }) => events.filter((event) => event !== ASKED);

describe("a module over a loaded library's variable", async () => {
  const { run } = await build(
    library("liba.so", [tally]),
    over("module.so", [left, lower(tally, "liba.so")], "always"),
    program(["liba.so"]),
  );
  const images = { "liba.so/0": ["liba.so:tally"], "module.so/late": ["module.so:left"] };

  test.for([[[]], [["use"]]])("registers its late image, after %j", async ([before]) => {
    expect(await run([...before, "open module.so"])).toMatchObject(ran(images));
  });

  test("fills its table once in each context, before the first launch there", async () => {
    const launches = [0, 1, 2, 1, 3].flatMap((id) => [`context ${id}`, "launch module.so"]);
    const filled = (id) => `liba.so:tally in context ${id}`;
    expect(told(await run(["use", "open module.so", ...launches]))).toEqual([
      ...[filled(1), LAUNCH, LAUNCH],
      ...[filled(2), LAUNCH, LAUNCH],
      ...[filled(3), LAUNCH],
    ]);
  });

  test("does not end a stream capture to fill it", async () => {
    const steps = ["use", "open module.so", "capture", "launch module.so"];
    expect(told(await run(steps))).toEqual(["liba.so:tally in context 1", LAUNCH]);
  });

  test("keeps to the library's runtime, though a copy was opened for all to see", async () => {
    const steps = ["use", "open-global libcudart-copy.so", "open module.so"];
    expect(await run(steps)).toMatchObject(ran(images));
  });

  test("can be unloaded", async () => {
    expect(await run(["use", "open module.so", "close module.so"])).toMatchObject(
      ran({ "liba.so/0": ["liba.so:tally"] }, ["unloaded module.so"]),
    );
  });
});

test("a module that comes with its library needs no table", async () => {
  const { run } = await build(
    library("liba.so", [tally]),
    over("module.so", [left, lower(tally, "liba.so")], "always"),
  );
  expect(await run(["use", "open module.so", "launch module.so"])).toMatchObject(
    ran({ "module.so/0": ["liba.so:tally", "module.so:left"] }, [LAUNCH]),
  );
});

describe("a shared library between the two", async () => {
  const middle = { name: "middle", copies: "one" } as const;
  const { run } = await build(
    library("liba.so", [tally]),
    over("libb.so", [middle, lower(tally, "liba.so")], "needed"),
    over("module.so", [right, lower(middle, "libb.so"), lower(tally, "liba.so")], "always"),
    program(["liba.so"]),
  );

  test("joins the earlier one while it can", async () => {
    const { registered } = await run(["open module.so"]);
    expect(registered.map(({ image }) => image)).toEqual(["module.so/0"]);
  });

  test("is late once CUDA is in use, and so is the module", async () => {
    const result = await run(["use", "open module.so", "launch module.so"]);
    expect(result.registered.map(({ image }) => image)).toEqual([
      "liba.so/0",
      "libb.so/late",
      "module.so/late",
    ]);
    expect(told(result).sort()).toEqual([
      LAUNCH,
      "liba.so:tally in context 1",
      "libb.so:middle in context 1",
    ]);
  });
});

test("a module that also has an archive's variable twice is still stopped", async () => {
  const twice = { name: "twice", copies: "one" } as const;
  const { run } = await build(
    library("liba.so", [tally, twice]),
    over("module.so", [twice, lower(tally, "liba.so")], "always"),
    program(["liba.so"]),
  );
  expect(await run(["use", "open module.so"])).toMatchObject(
    stopped(/variable twice would exist twice/),
  );
});
