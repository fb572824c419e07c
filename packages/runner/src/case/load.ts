import { existsSync } from "node:fs";
import path from "node:path";
import { shortPath } from "../files.ts";
import { readToml } from "./read-toml.ts";
import { caseFile, type Spec } from "./schema.ts";

/** One variant of a folder, with the folder's own keys merged in. */
export interface Case {
  directory: string;
  variant?: string;
  name: string;
  spec: Spec;
}

export function loadCases(directory: string): Case[] {
  const file = path.join(directory, "case.toml");
  const { variant, format: _, ...base } = existsSync(file) ? readToml(file, caseFile) : {};
  const name = shortPath(directory);
  const variants = Object.entries(variant ?? {});
  if (variants.length === 0) return [{ directory, name, spec: base }];
  return variants.map(([variant, own]) => ({
    directory,
    variant,
    name: `${name}:${variant}`,
    spec: {
      ...base,
      ...own,
      variables: { ...base.variables, ...own.variables },
      env: { ...base.env, ...own.env },
      requires: { ...base.requires, ...own.requires },
    },
  }));
}
