import { createReadStream } from "node:fs";
import { stripVTControlCharacters } from "node:util";

const WINDOW = 1 << 20;
const OVERLAP = 1 << 16;
const CMAKE_MESSAGE = /^CMake (?:Error|Warning|Deprecation).*\n(?: {2}.*\n|\n)+/gm;
const ERROR_LINE =
  /^CMake Error|^error \S+:|^=+ (?:Invalid|Program hit|Leaked) |\b(?:error|fatal) *(?:#?\w*\d+(?:-D)?)? *:|undefined (?:reference|symbol)|multiple definition|cannot find -l|No rule to make/i;

/** The log's text in overlapping pieces of whole lines, so that its size does not matter. */
async function* windows(log: string): AsyncGenerator<string> {
  const clean = (text: string): string => stripVTControlCharacters(text).replaceAll("\r\n", "\n");
  let text = "";
  for await (const chunk of createReadStream(log, { encoding: "utf8", highWaterMark: OVERLAP })) {
    text += chunk;
    if (text.length < WINDOW) continue;
    const lastBreak = text.lastIndexOf("\n");
    const end = lastBreak > WINDOW / 2 ? lastBreak : text.length;
    yield clean(text.slice(0, end));
    const start = text.indexOf("\n", end - OVERLAP);
    text = text.slice(start < 0 ? end - OVERLAP : start + 1);
  }
  yield clean(text);
}

function unwrap(text: string): string {
  return (text.match(CMAKE_MESSAGE) ?? [])
    .map((message) => message.replace(/\n {2}(?=\S)/g, " ").replaceAll(".  ", ". "))
    .join("");
}

/** The text that each pattern matches first, for those that match. */
export async function searchLog(log: string, patterns: string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  if (patterns.length === 0) return found;
  for await (const text of windows(log)) {
    const unwrapped = unwrap(text);
    for (const pattern of patterns.filter((each) => !found.has(each))) {
      const expression = new RegExp(pattern, "m");
      const match = expression.exec(text) ?? (unwrapped && expression.exec(unwrapped));
      if (match) found.set(pattern, match[0]);
    }
  }
  return found;
}

/** The first real error in a log, with the lines that belong to it, or else the log's end. */
export async function firstError(log: string): Promise<string> {
  const shorten = (lines: string[]): string =>
    lines.map((line) => (line.length > 400 ? `${line.slice(0, 400)}…` : line)).join("\n");
  let lines: string[] = [];
  for await (const text of windows(log)) {
    lines = text.split("\n").filter((line) => line.trim() !== "");
    const first = lines.findIndex((line) => ERROR_LINE.test(line));
    if (first < 0) continue;
    const rest = lines.slice(first + 1, first + 12);
    const end = rest.findIndex((line) => !/^(=+ )?\s/.test(line));
    return shorten(lines.slice(first, first + 1 + (end < 0 ? rest.length : end)));
  }
  return shorten(lines.slice(-10));
}
