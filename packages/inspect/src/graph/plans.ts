import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { findFiles, statInput } from "../binary/find-files.ts";
import { InputError } from "../input-error.ts";
import { printable } from "../text.ts";

const SUFFIX = ".cuweld.json";
const text = z.string().transform(printable);

const planSchema = z.object({
  format: z.literal(1),
  target: text,
  type: text,
  configuration: text,
  file: text,
  runtime: text,
  runtimeWhy: text,
  grouped: z.boolean(),
  keptLibraries: z.array(text),
  programs: z.array(
    z.object({
      why: text,
      image: text,
      coveredBy: text,
      codes: z.array(text),
      lto: text,
      ltoWhy: text,
      modules: z.array(
        z.object({
          key: text,
          name: text,
          place: text,
          library: text,
          calls: z.array(text),
          variables: z.array(text),
          optimised: z.boolean(),
        }),
      ),
    }),
  ),
});

/** What Cuweld decided for one binary: see docs/formats.md. `path` is the binary's. */
export type Plan = z.infer<typeof planSchema> & { path: string };
export type PlannedProgram = Plan["programs"][number];

function readPlan(file: string): Plan {
  try {
    return {
      ...planSchema.parse(JSON.parse(readFileSync(file, "utf8"))),
      path: file.slice(0, -SUFFIX.length),
    };
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const reason = issue ? `${issue.path.join(".")}: ${issue.message}` : (error as Error).message;
    throw new InputError(printable(`${file}: expected a link plan of format 1 (${reason})`));
  }
}

/** The link plans of a Cuweld build tree, or the plan of one binary. */
export async function graph(path: string): Promise<{ plans: Plan[] }> {
  const files = statInput(path).isDirectory()
    ? findFiles(resolve(path), [`**/*${SUFFIX}`], ["**/CMakeFiles/**"])
    : [resolve(path.endsWith(SUFFIX) ? path : path + SUFFIX)].filter(existsSync);
  if (files.length === 0) {
    throw new InputError(
      `expected link plans (*${SUFFIX}) for ${path}, got none. Cuweld writes one beside each binary with device code.`,
    );
  }
  return { plans: files.map(readPlan) };
}
