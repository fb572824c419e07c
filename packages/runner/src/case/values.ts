import path from "node:path";
import semver from "semver";
import * as z from "zod";

export function expected(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: (issue) => `expected ${what}, got ${JSON.stringify(issue.input)}` };
}

/** One value or a list of them, read as a list. */
export function list<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

export const format = z.literal(1).optional();

export const pattern = z.string().superRefine((source, context) => {
  try {
    new RegExp(source);
  } catch (error) {
    context.addIssue(`expected a regular expression, got: ${(error as Error).message}`);
  }
});

export const versionRange = z
  .string()
  .refine((range) => semver.validRange(range), expected('a version range such as ">=3.27"'));

export const innerPath = z
  .string()
  .refine(
    (file) => file !== "" && !path.isAbsolute(file) && !file.split(/[\\/]/).includes(".."),
    expected("a path inside the case's folder"),
  );

/** A value as CMake takes it on its command line. */
export const cmakeValue = z
  .union(
    [z.string(), z.number(), z.boolean(), z.array(z.union([z.string(), z.number()]))],
    expected("a string, a number, a boolean or a list"),
  )
  .transform((value) => {
    if (typeof value === "boolean") return value ? "ON" : "OFF";
    return [value].flat().join(";");
  });

export const variables = z.record(z.string(), cmakeValue);

const word = z.union([z.string(), z.number()], expected("a string")).transform(String);

export const words = z.array(word);

export const environment = z.record(z.string(), word);
