export interface GpuShare {
  gpus: number;
  percent: number;
}

/** Shares GPUs by percentage. First come, first served, so a run that needs several is not starved. */
export class GpuPool {
  readonly #free: Map<string, number>;
  readonly #waiting: (GpuShare & { grant: (ids: string[]) => void })[] = [];

  /** Takes the GPUs as CUDA_VISIBLE_DEVICES names them. */
  constructor(ids: string[]) {
    this.#free = new Map(ids.map((id) => [id, 100]));
  }

  get size(): number {
    return this.#free.size;
  }

  /** The share must not ask for more GPUs than `size`. */
  async use<T>({ gpus, percent }: GpuShare, work: (ids: string[]) => Promise<T>): Promise<T> {
    const ids = await new Promise<string[]>((grant) => {
      this.#waiting.push({ gpus, percent, grant });
      this.#serve();
    });
    try {
      return await work(ids);
    } finally {
      this.#adjust(ids, percent);
      this.#serve();
    }
  }

  #adjust(ids: string[], percent: number): void {
    for (const id of ids) this.#free.set(id, (this.#free.get(id) ?? 0) + percent);
  }

  #serve(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const { gpus, percent, grant } = next;
      const roomy = [...this.#free].filter(([, free]) => free >= percent);
      if (roomy.length < gpus) return;
      const ids = roomy.sort((a, b) => b[1] - a[1]).map(([id]) => id);
      this.#adjust(ids.slice(0, gpus), -percent);
      this.#waiting.shift();
      grant(ids.slice(0, gpus));
    }
  }
}
