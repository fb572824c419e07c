import * as z from "zod";
import * as value from "./values.ts";

const expectation = z.strictObject({
  output: value.list(value.pattern).optional(),
  not_output: value.list(value.pattern).optional(),
  fails: value.pattern.optional(),
});

const command = expectation.extend({
  program: z.string().min(1),
  args: value.words.default([]),
  env: value.environment.default({}),
  exit: z.int().min(0).optional(),
});

const run = command.extend({
  gpu: z.boolean().default(true),
  gpus: z.int().min(1).default(1),
  percent: z.int().min(1).max(100).default(10),
});

const edit = z.union(
  [
    z.strictObject({ write: value.innerPath, text: z.string() }),
    z.strictObject({ replace: value.innerPath, from: z.string().min(1), to: z.string() }),
    z.strictObject({ remove: value.innerPath }),
    z.strictObject({ rename: value.innerPath, to: value.innerPath }),
    z.strictObject({ touch: value.innerPath }),
  ],
  value.expected("{write, text}, {replace, from, to}, {remove}, {rename, to} or {touch}"),
);

const names = value.list(z.string());

const stages = z.strictObject({
  project: value.innerPath,
  cuweld: z.enum(["package", "adopt", "none"]),
  variables: value.variables,
  configure: expectation,
  build: expectation.extend({ targets: names.optional(), nothing: z.boolean().optional() }),
  check: expectation.extend({ paths: names.optional(), load: names.optional() }),
  command: z.array(command),
  run: z.array(run),
});

const step = stages
  .extend({ name: z.string(), edit: z.array(edit), install: z.boolean() })
  .partial()
  .refine((it) => it.project !== undefined || it.cuweld === undefined, {
    path: ["cuweld"],
    error: "expected `project` beside it: a configured project cannot change how it gets Cuweld",
  })
  .refine((it) => !it.install || it.project || !(it.variables || it.configure || it.build), {
    path: ["install"],
    error: "expected `project` beside it: nothing is left to configure or build after an install",
  });

const requirements = z
  .strictObject({
    cmake: value.versionRange,
    toolkit: value.versionRange,
    compiler: value.list(z.enum(["NVIDIA", "Clang"])),
    generator: names,
    configuration: names,
    platform: value.list(z.enum(["linux", "win32", "darwin"])),
    programs: names,
  })
  .partial();

const spec = stages
  .extend({
    description: z.string(),
    env: value.environment,
    configuration: z.string(),
    generator: z.string(),
    architectures: value.cmakeValue,
    timeout: z.number().positive().max(86_400),
    requires: requirements,
    step: z.array(step),
  })
  .partial();

const variantName = z.string().regex(/^[\w.+-]+$/, value.expected("letters, digits and . + - _"));

export const caseFile = spec.extend({
  format: value.format,
  variant: z.record(variantName, spec).optional(),
});

export type Expectation = z.output<typeof expectation>;
export type Command = z.output<typeof command>;
export type Run = z.output<typeof run>;
export type Edit = z.output<typeof edit>;
export type Step = z.output<typeof step>;
export type Spec = z.output<typeof spec>;
