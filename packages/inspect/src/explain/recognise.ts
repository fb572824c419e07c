import { type Log, scanLines } from "./lines.ts";
import type { Groups, Pattern } from "./pattern.ts";
import { PATTERNS } from "./patterns/index.ts";

/** Further failures of one kind are counted, not kept, so that memory stays bounded. */
const MOST_OF_A_KIND = 25;
const STEP =
  /(?:FAILED: (?:\[code=\d+\] )?|Linking \w+ (?:executable|shared library|shared module|device code) )(.+)/;

const EXPRESSIONS = PATTERNS.flatMap((pattern) =>
  pattern.match.map((match) => ({ pattern, match })),
);
const ANY = new RegExp(
  [STEP, ...EXPRESSIONS.map(({ match }) => match)]
    .map(({ source }) => source.replace(/\(\?<\w+>/g, "(?:"))
    .join("|"),
);

export interface Occurrence {
  pattern: Pattern;
  groups: Groups;
  /** The first line that showed it, and that line's number. */
  text: string;
  line: number;
  times: number;
  /** The output that the build was making, as far as the log says. */
  step: string | undefined;
}

export interface Recognised {
  occurrences: Occurrence[];
  omitted: number;
  lines: number;
}

export async function recognise(log: Log): Promise<Recognised> {
  const seen = new Map<Pattern, Map<string, Occurrence>>();
  let step: string | undefined;
  let omitted = 0;
  /** The message whose next line is awaited, and the width of what the log puts before each line. */
  let open: { groups: Groups; margin: number } | undefined;
  const lines = await scanLines(log, ANY, (text, line) => {
    if (open) open.groups.next = structuredClone(text.slice(open.margin));
    open = undefined;
    step = STEP.exec(text)?.[1] ?? step;
    const found = EXPRESSIONS.find(({ match }) => match.test(text));
    if (!found) return false;
    const { pattern, match } = found;
    const groups = { ...match.exec(text)?.groups };
    const kind = seen.get(pattern) ?? new Map<string, Occurrence>();
    seen.set(pattern, kind);
    const key = Object.values(groups).join("\n");
    const known = kind.get(key);
    if (known) known.times += 1;
    else if (kind.size >= MOST_OF_A_KIND) omitted += 1;
    else {
      // A copy, because a slice of a string keeps the whole chunk that it came from alive.
      const copy = structuredClone({ groups, text, step });
      kind.set(key, { pattern, line, times: 1, ...copy });
      if (pattern.final) open = { groups: copy.groups, margin: text.search(match) };
    }
    return open !== undefined;
  });
  const all = [...seen.values()].flatMap((kind) => [...kind.values()]);
  const summed = new Set(
    all.flatMap(({ pattern, groups }) => (pattern.final && groups.symbol) || []),
  );
  const occurrences = all.filter(
    ({ pattern, groups }) => pattern.final || !summed.has(groups.symbol ?? ""),
  );
  return { occurrences: occurrences.sort((a, b) => a.line - b.line), omitted, lines };
}
