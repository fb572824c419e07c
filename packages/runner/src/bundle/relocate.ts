import { readFile, writeFile } from "node:fs/promises";
import { escapePattern, listFiles } from "../files.ts";

export type Moves = [from: string, to: string][];

const FATBIN_MAGIC = Buffer.from([0x50, 0xed, 0x55, 0xba, 0x01, 0x00, 0x10, 0x00]);

function* occurrences(bytes: Buffer, text: Buffer): Generator<number> {
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + text.length)) yield at;
}

export function relocateText(text: string, moves: Moves): string {
  const anyPath = new RegExp(
    `(?:${moves.map(([from]) => escapePattern(from)).join("|")})(?![\\w.-])`,
    "g",
  );
  return text.replace(anyPath, (from) => new Map(moves).get(from) ?? from);
}

/**
 * Rewrites a folder's path in RPATHs and string constants, padded with slashes to its old length.
 * Device code is left alone: it is compressed, and holds paths only as labels.
 */
function relocateBinary(bytes: Buffer, moves: Moves): void {
  const fatbins = [...occurrences(bytes, FATBIN_MAGIC)]
    .filter((start) => start + 16 <= bytes.length)
    .map((start) => ({ start, end: start + 16 + Number(bytes.readBigUInt64LE(start + 8)) }))
    .filter(({ end }) => end <= bytes.length);
  for (const [from, to] of moves.map((move) => move.map((text) => Buffer.from(text)))) {
    if (!from || !to || to.length > from.length) continue;
    for (const at of occurrences(bytes, from)) {
      const whole = "/:\0".includes(String.fromCharCode(bytes[at + from.length] ?? 0));
      if (!whole || fatbins.some(({ start, end }) => start <= at && at < end)) continue;
      bytes.fill("/", at, at + from.length);
      to.copy(bytes, at);
    }
  }
}

/** Makes the files of a copied tree refer to their new place. */
export async function relocateFiles(folder: string, folders: Moves, tools: Moves): Promise<void> {
  const moves = [...folders, ...tools];
  for (const file of await listFiles(folder)) {
    const bytes = await readFile(file);
    if (!moves.some(([from]) => bytes.includes(from))) continue;
    const binary = bytes.includes(0);
    if (binary) relocateBinary(bytes, folders);
    await writeFile(file, binary ? bytes : relocateText(bytes.toString(), moves));
  }
}
