import { readFileSync } from "node:fs";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import type * as z from "zod";
import { shortPath } from "../files.ts";
import { UsageError } from "../usage-error.ts";

type Key = readonly PropertyKey[];

function* keyLines(node: AST.TOMLNode, key: Key): Generator<[Key, number]> {
  yield [key, node.loc.start.line];
  if (node.type === "TOMLArray") {
    for (const [index, item] of node.elements.entries()) yield* keyLines(item, [...key, index]);
  } else if ("body" in node) {
    for (const child of node.body) {
      if (child.type === "TOMLKeyValue") {
        yield* keyLines(child.value, [...key, ...getStaticTOMLValue(child.key)]);
      } else yield* keyLines(child, child.type === "TOMLTable" ? child.resolvedKey : key);
    }
  }
}

/** The line of the first key that shares the longest start with `key`. */
function lineOf(document: AST.TOMLProgram, key: Key): number {
  const lines = [...keyLines(document, [])];
  for (let length = key.length; length > 0; length--) {
    const start = key.slice(0, length);
    const found = lines.find(([other]) => start.every((part, index) => part === other[index]));
    if (found) return found[1];
  }
  return 1;
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const got = issue.input === undefined ? "nothing" : JSON.stringify(issue.input);
  if (issue.code === "invalid_type") return `expected ${issue.expected}, got ${got}`;
  if (issue.code === "invalid_value") {
    return `expected ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}, got ${got}`;
  }
  if (issue.code === "too_small") {
    return `expected ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, got ${got}`;
  }
  if (issue.code === "too_big") return `expected at most ${issue.maximum}, got ${got}`;
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject).shape).join(", ");
    return `unknown key; expected one of ${known}`;
  }
  return undefined;
}

/** Reads a TOML file against a schema. Every fault is reported with its file and line. */
export function readToml<T>(file: string, schema: z.ZodType<T>): T {
  let document: AST.TOMLProgram;
  try {
    const bytes = readFileSync(file);
    if (bytes.includes(0)) throw new Error("expected UTF-8 text, got NUL bytes (UTF-16?)");
    document = parseTOML(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    const line = error instanceof ParseError ? `:${error.lineNumber}` : "";
    throw new UsageError(`${shortPath(file)}${line}: ${(error as Error).message}`);
  }
  const parsed = schema.safeParse(getStaticTOMLValue(document), { error: describeIssue });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.flatMap((issue) => {
    const keys =
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => [...issue.path, key])
        : [issue.path];
    const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
    return keys.map((key) => {
      const name = key.filter((part) => typeof part === "string").join(".");
      return `${shortPath(file)}:${lineOf(document, key)}: ${name}: ${message}`;
    });
  });
  throw new UsageError(faults.join("\n"));
}
