import type { Binary } from "./binary.ts";
import { findLibrary, type Requester } from "./search.ts";

const STV_PROTECTED = 3;

/** What starting a program, or one `dlopen`, adds to the process. */
export interface Stage {
  root: Binary;
  /** The binaries that were not loaded before, in the order in which their constructors run. */
  initialised: Binary[];
}

/** What glibc's loader would do with a program and the plugins it opens with RTLD_LOCAL. */
export class Process {
  readonly root: Binary;
  readonly stages: Stage[] = [];
  readonly missing: { name: string; neededBy: Binary }[] = [];
  /** For each binary, where its symbols are looked up, in order. */
  private readonly scopes = new Map<Binary, Binary[]>();
  private readonly needs = new Map<Binary, Binary[]>();
  private readonly byName = new Map<string, Requester>();
  private readonly open: (path: string) => Binary;

  constructor(root: Binary, plugins: Binary[], open: (path: string) => Binary) {
    this.root = root;
    this.open = open;
    const parent = { binary: root, path: root.path };
    this.load(parent, process.env.LD_PRELOAD?.match(/[^: ]+/g) ?? []);
    for (const binary of plugins) this.load({ binary, path: binary.path, parent }, []);
  }

  get binaries(): Binary[] {
    return [...this.scopes.keys()];
  }

  dependencies(binary: Binary): Binary[] {
    return this.needs.get(binary) ?? [];
  }

  /** The binary whose definition `from` reaches. `prefix` narrows the symbol tables that are read. */
  resolve(from: Binary, name: string, prefix = ""): Binary | undefined {
    const own = from.symbols(prefix).get(name);
    if (!own) return from;
    const pinned = from.dynamic.symbolic || (own.other & 3) === STV_PROTECTED;
    if (own.defined && (pinned || !from.relocated().has(own.index))) return from;
    const version = from.versions()(own.index);
    return this.scopes.get(from)?.find((binary) => {
      const symbol = binary.symbols(prefix).get(name);
      if (!symbol?.defined || symbol.binding === "local") return false;
      return version === undefined || (binary.versions()(symbol.index) ?? version) === version;
    });
  }

  private load(start: Requester, preloaded: string[]): void {
    const queue = new Map([[start.binary, start]]);
    for (const requester of queue.values()) {
      const { binary } = requester;
      if (binary.dynamic.soname) this.byName.set(binary.dynamic.soname, requester);
      const names = [...(requester === start ? preloaded : []), ...binary.dynamic.needed];
      const found = names.flatMap((name) => this.find(name, requester) ?? []);
      this.needs.set(
        binary,
        found.map((each) => each.binary),
      );
      for (const each of found) if (!queue.has(each.binary)) queue.set(each.binary, each);
    }
    const scope = [...(this.scopes.get(this.root) ?? []), ...queue.keys()];
    const fresh = [...queue.keys()].filter((binary) => !this.scopes.has(binary));
    const waiting = new Set(fresh);
    const initialised: Binary[] = [];
    const initialise = (binary: Binary): void => {
      if (!waiting.delete(binary)) return;
      this.dependencies(binary).forEach(initialise);
      initialised.push(binary);
    };
    fresh.toReversed().forEach(initialise);
    for (const binary of fresh) this.scopes.set(binary, scope);
    this.stages.push({ root: start.binary, initialised });
  }

  private find(name: string, parent: Requester): Requester | undefined {
    const known = this.byName.get(name);
    if (known) return known;
    const path = findLibrary(name, parent);
    if (path === undefined) {
      this.missing.push({ name, neededBy: parent.binary });
      return undefined;
    }
    const found = { binary: this.open(path), path, parent };
    this.byName.set(name, found);
    return found;
  }
}
