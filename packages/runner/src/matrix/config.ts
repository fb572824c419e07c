import path from "node:path";
import * as z from "zod";
import { readToml } from "../case/read-toml.ts";
import { cmakeValue, format, list } from "../case/values.ts";
import { UsageError } from "../usage-error.ts";

function axis<T extends z.ZodType<string>>(item: T): z.ZodOptional<z.ZodType<z.output<T>[]>> {
  return list(item)
    .refine((values) => values.length > 0, "expected at least one value, got none")
    .optional();
}

const name = z.string().min(1);

const axes = z.strictObject({
  cmake: axis(name),
  generator: axis(name),
  cuda: axis(name),
  toolkit: axis(name),
  host: axis(name),
  linker: axis(z.enum(["bfd", "gold", "lld", "mold", "*"])),
  configuration: axis(z.string()),
  libraries: axis(z.enum(["static", "shared", "*"])),
  architectures: axis(cmakeValue),
});

export type Axis = keyof typeof axes.shape;
/** The values to try on each axis. */
export type Axes = Partial<Record<Axis, string[]>>;
/** One value on each axis; an axis left out has the machine's default. */
export type Cell = Partial<Record<Axis, string>>;

export const AXES = Object.keys(axes.shape) as Axis[];

const configFile = z.strictObject({
  format,
  paths: list(name).optional(),
  matrix: list(axes).optional(),
});

export interface Config {
  paths?: string[];
  matrix?: Axes[];
}

function resolveTools(table: Axes, folder: string): Axes {
  const resolved = { ...table };
  for (const key of ["cmake", "cuda", "toolkit", "host"] as const) {
    const isPath = (value: string): boolean =>
      /[\\/]/.test(value) || (key === "toolkit" && value !== "*");
    const values = table[key]?.map((value) =>
      isPath(value) ? path.resolve(folder, value) : value,
    );
    if (values) resolved[key] = values;
  }
  return resolved;
}

/** Paths in the file are relative to it. */
export function readConfig(file: string): Config {
  const { paths, matrix } = readToml(file, configFile);
  const folder = path.dirname(file);
  return {
    paths: paths?.map((entry) => path.resolve(folder, entry)),
    matrix: matrix?.map((table) => resolveTools(table, folder)),
  };
}

/** Reads settings of the form `axis=value`. An axis that is named twice gets both values. */
export function parseAxes(settings: string[]): Axes {
  const table: Record<string, string[]> = {};
  for (const setting of settings) {
    const [, key = "", value = ""] = /^(\w+)=(.*)$/s.exec(setting) ?? [];
    const schema = AXES.includes(key as Axis) ? axes.shape[key as Axis] : undefined;
    if (!schema) {
      throw new UsageError(`expected AXIS=VALUE with one of ${AXES.join(", ")}, got ${setting}`);
    }
    const { error } = schema.safeParse(value);
    if (error) throw new UsageError(`${setting}: ${error.issues[0]?.message}`);
    table[key] = [...(table[key] ?? []), value];
  }
  return resolveTools(table, ".");
}
