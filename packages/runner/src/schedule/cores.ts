import { Semaphore } from "async-mutex";

/** The cores that one job holds. */
export interface Lease {
  /** Does the work with the job's own cores and its share of those that no job is waiting for. */
  widen<T>(work: (cores: number) => Promise<T>): Promise<T>;
  /** Gives back all but this many, for good. */
  keep(count: number): void;
}

/** One budget of cores. Jobs get theirs in the order in which they ask. */
export class Cores {
  readonly total: number;
  readonly #free: Semaphore;
  /** The jobs that hold cores or wait for them. */
  #jobs = 0;
  #waiting = 0;

  constructor(total: number) {
    this.total = total;
    this.#free = new Semaphore(total);
  }

  /** `width` must not be more than `total`. */
  async hold<T>(width: number, job: (lease: Lease) => Promise<T>): Promise<T> {
    this.#jobs++;
    this.#waiting++;
    await this.#free.acquire(width);
    this.#waiting--;
    let held = width;
    const keep = (count: number): void => {
      if (count >= held) return;
      this.#free.release(held - count);
      held = count;
      if (held === 0) this.#jobs--;
    };
    const widen = <U>(work: (cores: number) => Promise<U>): Promise<U> => {
      const idle = this.#waiting > 0 ? 0 : this.#free.getValue();
      const extra = Math.min(idle, Math.ceil(this.total / this.#jobs) - held);
      return extra > 0 ? this.#free.runExclusive(() => work(held + extra), extra) : work(held);
    };
    try {
      return await job({ widen, keep });
    } finally {
      keep(0);
    }
  }
}
