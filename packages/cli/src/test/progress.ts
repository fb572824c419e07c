import type { Outcome, Result, Stage } from "@cuweld/runner";
import { failureText, summaryText } from "@cuweld/runner";
import { createLogUpdate } from "log-update";
import colours from "yoctocolors";

const LABELS: Record<Outcome, [text: string, paint: (text: string) => string]> = {
  passed: ["passed ", colours.green],
  failed: ["FAILED ", colours.red],
  skipped: ["skipped", colours.yellow],
  "not-run": ["not run", colours.cyan],
};

/** A line for each finished job and, on a terminal, the jobs at work below them. */
export class Progress {
  readonly #stream: NodeJS.WriteStream;
  readonly #total: number;
  readonly #live: ReturnType<typeof createLogUpdate> | undefined;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #active = new Map<string, { stage: Stage; since: number }>();
  readonly #start = performance.now();
  #done = 0;

  constructor(stream: NodeJS.WriteStream, total: number) {
    this.#stream = stream;
    this.#total = total;
    if (!stream.isTTY || process.env.TERM === "dumb") return;
    this.#live = createLogUpdate(stream, { showCursor: true });
    this.#timer = setInterval(() => this.#draw(), 200);
  }

  stage(name: string, stage: Stage): void {
    this.#active.set(name, { stage, since: this.#active.get(name)?.since ?? performance.now() });
  }

  result(result: Result): void {
    this.#active.delete(result.name);
    this.#done++;
    const [text, paint] = LABELS[result.outcome];
    const note = result.outcome !== "failed" && result.reason ? `: ${result.reason}` : "";
    const line = `${this.#live ? paint(text) : text} ${result.name} (${result.seconds.toFixed(1)} s)`;
    const detail = result.outcome === "failed" ? failureText(result) : "";
    this.#print(`${line}${note}${detail && `\n${detail.replace(/^/gm, "        ")}`}`);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#live?.clear();
  }

  finish(results: Result[]): void {
    this.stop();
    const failed = results.filter(({ outcome }) => outcome === "failed");
    const names = results.length > 1 ? failed.map(({ name }) => `failed: ${name}\n`).join("") : "";
    const seconds = (performance.now() - this.#start) / 1000;
    this.#print(`\n${names}${summaryText(results)} (${seconds.toFixed(1)} s)`);
  }

  #print(text: string): void {
    this.#live?.clear();
    this.#stream.write(`${text}\n`);
  }

  #draw(): void {
    const rows = [...this.#active].map(([name, { stage, since }]) => {
      const seconds = Math.floor((performance.now() - since) / 1000);
      return `  ${stage.padEnd(9)} ${name} ${seconds} s`;
    });
    const room = Math.max(0, (this.#stream.rows || 24) - 3);
    this.#live?.([...rows.slice(0, room), `${this.#done} of ${this.#total} done`].join("\n"));
  }
}
