import { cp, mkdir, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { digest, isInside, listFiles } from "../files.ts";
import type { Prepared } from "../job/setup.ts";
import { copySources } from "../job/sources.ts";
import type { Result } from "../result.ts";
import { claimFolder, emptyFolder, remove } from "../workspace.ts";
import type { Recording } from "./record.ts";

export const BUNDLE_FORMAT = 1;

/** The toolkit's libraries. The driver's belong to the machine that runs. */
const TOOLKIT_LIBRARY =
  /^\s*(lib(?!cuda\.|nvidia-|curl|cups)(?:cu|nv|npp|nccl)\S*) => (\/.*) \(0x/gm;

export interface Packed {
  recording: Recording;
  /** Relative to the bundle. */
  libraryFolders: string[];
  timeout?: number;
}

export interface Manifest {
  format: number;
  /** A job that failed or was skipped has only its result. */
  jobs: { result: Result; packed?: Packed }[];
}

/** Writes what `--run-only` needs into a folder that can be moved to another machine. */
export class BundleWriter {
  readonly #folder: string;
  readonly #packed = new Map<string, Packed>();
  readonly #copies = new Map<string, Promise<void>>();

  constructor(folder: string) {
    this.#folder = claimFolder(folder);
  }

  async clear(): Promise<void> {
    await remove(path.join(this.#folder, "bundle.json"));
    await emptyFolder(path.join(this.#folder, "packed"));
  }

  async add(job: Prepared, recording: Recording, snapshots: string): Promise<void> {
    const folder = path.join(this.#folder, "packed", path.basename(job.folder));
    await mkdir(snapshots, { recursive: true });
    await cp(snapshots, folder, { recursive: true, verbatimSymlinks: true });
    await copySources(job.directory, path.join(folder, "source"));
    const libraryFolders = await this.#copyLibraries(snapshots, job.tree);
    this.#packed.set(job.name, { recording, libraryFolders, timeout: job.spec.timeout });
  }

  async finish(results: Result[]): Promise<void> {
    const jobs = results.map((result) => ({ result, packed: this.#packed.get(result.name) }));
    const manifest: Manifest = { format: BUNDLE_FORMAT, jobs };
    await writeFile(path.join(this.#folder, "bundle.json"), JSON.stringify(manifest, null, 2));
  }

  async #copyLibraries(snapshots: string, tree: string): Promise<string[]> {
    const binaries = await listFiles(snapshots, "**", ["**/*.{cmake,txt,json,c*,h*}"]);
    const { stdout = "" } = await execa("ldd", binaries, { reject: false });
    const folders = new Set<string>();
    for (const [, name = "", file = ""] of stdout.matchAll(TOOLKIT_LIBRARY)) {
      const real = await realpath(file);
      if (isInside(tree, file) || isInside(snapshots, file)) continue;
      const folder = path.join("packed", "toolkits", digest(path.dirname(real)));
      const copy = path.join(this.#folder, folder, name);
      if (!this.#copies.has(copy)) this.#copies.set(copy, cp(real, copy));
      await this.#copies.get(copy);
      folders.add(folder);
    }
    return [...folders];
  }
}
