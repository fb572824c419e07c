import { expect, test } from "vitest";
import { fixture, project } from "../test/fixture.ts";

const withToml = (toml) => fixture({ "a/CMakeLists.txt": project(), "a/case.toml": toml });
const names = (jobs) => jobs.map((job) => job.name.replace(/.*cases\//, ""));

test.each([
  ["\n\ntimeot = 3", /case\.toml:3: timeot: unknown key; expected one of .*timeout/],
  ['[[run]]\nprogram = "a"\n[[run]]\nprogram = "b"\nexit = "0"', /:5: run.exit: expected number/],
  [
    'run = [\n{ program = "a" },\n{ args = [] },\n]',
    /:3: run.program: expected string, got nothing/,
  ],
  ['[variant.x]\n[variant.y]\ncuweld = "yes"', /:3: variant.y.cuweld: expected "package" or/],
  ['[variant."a b"]', /:1: variant.a b: expected letters/],
  ["[build]\n\noutput = '('", /:3: build.output: expected a regular expression/],
  ['[requires]\ncmake = "new"', /:2: requires.cmake: expected a version range/],
  ['[[step]]\nedit = [{ remove = "../b" }]', /:2: step.edit.*expected a path inside/],
  ["[[step]]\ninstall = true\nvariables = { A = 1 }", /:2: step.install: expected `project`/],
  ["format = 2", /:1: format: expected 1, got 2/],
  ["timeout = 0", /:1: timeout: expected more than 0, got 0/],
  ["a = 1\nb = ", /case\.toml:2: /],
  [Buffer.from("\ufeffformat = 1", "utf16le"), /expected UTF-8/],
])("a bad case file is refused with its line: %j", (toml, message) => {
  expect(() => withToml(toml).plan()).toThrow(message);
});

test("a byte-order mark and CRLF change nothing", () => {
  const toml = '[[step]]\nedit = [{ write = "é", text = """a\nb""" }]\n';
  const saved = withToml(`\ufeff${toml.replaceAll("\n", "\r\n")}`).plan();
  expect(saved[0].spec).toEqual(withToml(toml).plan()[0].spec);
});

test("a variant merges variables and replaces the rest", () => {
  const base = 'variables = { A = true, B = ["x", 2] }\nrun = [{ program = "a" }]';
  const [job] = withToml(`${base}\n[variant.v]\nvariables = { A = false }\nrun = []`).plan();
  expect(job.spec).toMatchObject({ variables: { A: "OFF", B: "x;2" }, run: [] });
});

test("the search stops at a case, and passes over build trees", () => {
  const files = ["a", "a/sub", "group/b", "node_modules/c", ".hidden/d", "build/_deps/e"];
  const { plan, at } = fixture({
    ...Object.fromEntries(files.map((folder) => [`${folder}/CMakeLists.txt`, ""])),
    "build/CMakeCache.txt": "",
    "common/x.h": "",
  });
  expect(names(plan({ with: [] }))).toEqual(["a", "group/b"]);
  expect(() => plan({ paths: [at("cases/common")] })).toThrow(/with a CMakeLists.txt in it/);
  expect(() => plan({ paths: [at("nowhere")] })).toThrow(/does not exist/);
  expect(() => plan({ filter: "zzz$" })).toThrow(/got none of 2/);
});

test("the matrix is the union of its tables, less the axes that a case sets", () => {
  const { plan, at, write } = fixture({
    "a/CMakeLists.txt": "",
    "b/case.toml": "variables = { BUILD_SHARED_LIBS = true }",
  });
  write("m.toml", '[[matrix]]\nlibraries = "*"\n[[matrix]]\nconfiguration = "Debug"');
  const all = names(plan({ config: at("m.toml"), with: [] }));
  expect(all).toEqual([
    "a [libraries=static]",
    "a [libraries=shared]",
    "a [configuration=Debug]",
    "b",
    "b [configuration=Debug]",
  ]);
  const shard = (i) => names(plan({ config: at("m.toml"), with: [], shard: `${i}/3` }));
  expect([1, 2, 3].flatMap(shard).sort()).toEqual(all.toSorted());
  expect(() => shard(4)).toThrow(/expected a shard/);
  expect(() => plan({ with: ["colour=red"] })).toThrow(/expected AXIS=VALUE/);
});

test("* stands for the tools on the machine", () => {
  const { plan, at, write } = fixture({ "a/CMakeLists.txt": "" });
  for (const name of ["g++-99", "clang++", "g++-wrapper"]) write(`bin/${name}`, "");
  const hosts = plan({ with: ["host=*"] }).map((job) => job.cell.host);
  expect(hosts.filter((host) => host.startsWith(at("bin")))).toEqual(
    ["clang++", "g++-99"].map((name) => at(`bin/${name}`)),
  );
});
