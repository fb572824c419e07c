import pLimit, { type LimitFunction } from "p-limit";

/** One budget of cores. Each job holds one, and its build borrows those that no job wants. */
export class Cores {
  readonly #total: number;
  readonly #limit: LimitFunction;
  #lent = 0;

  constructor(total: number) {
    this.#total = total;
    this.#limit = pLimit(total);
  }

  hold<T>(job: () => Promise<T>): Promise<T> {
    return this.#limit(job);
  }

  /** From inside `hold`: does the work with the job's own core and its share of the idle ones. */
  async widen<T>(work: (cores: number) => Promise<T>): Promise<T> {
    const jobs = this.#limit.activeCount;
    const idle = this.#total - jobs - this.#lent;
    const extra = Math.max(0, Math.min(idle, Math.ceil(this.#total / jobs) - 1));
    this.#lend(extra);
    try {
      return await work(1 + extra);
    } finally {
      this.#lend(-extra);
    }
  }

  /** From inside `hold`, for a job that will build no more: frees its core while it waits. */
  async release<T>(wait: () => Promise<T>): Promise<T> {
    this.#lend(-1);
    try {
      return await wait();
    } finally {
      this.#lend(1);
    }
  }

  #lend(count: number): void {
    this.#lent += count;
    this.#limit.concurrency = this.#total - this.#lent;
  }
}
