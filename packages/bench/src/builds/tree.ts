import { lstatSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { configure, type Timed, timeCMake, type Variables } from "../cmake.ts";
import { type KernelRun, runKernels } from "../gpu.ts";
import { type ProjectFiles, writeProject } from "../scratch.ts";

/** A generated project and its build tree, which several rows of the benchmark may share. */
export class Tree {
  readonly #source: string;
  readonly #build: string;
  readonly #variables: Variables;
  readonly #jobs: number;
  #clean?: Promise<Timed>;
  /** Gives the tree a compiler cache of its own. */
  readonly env: Variables;

  constructor(folder: string, files: ProjectFiles, variables: Variables, jobs: number) {
    this.#source = join(folder, "source");
    this.#build = join(folder, "build");
    this.#variables = variables;
    this.#jobs = jobs;
    this.env = { CCACHE_DIR: join(folder, "ccache") };
    writeProject(this.#source, files);
  }

  configure(...options: string[]): Promise<Timed> {
    return configure(this.#source, this.#build, this.#variables, ...options);
  }

  build(...options: string[]): Promise<Timed> {
    return timeCMake(["--build", this.#build, "--parallel", `${this.#jobs}`, ...options], this.env);
  }

  /** The tree's first build, which happens once however many rows ask. */
  cleanBuild(): Promise<Timed> {
    this.#clean ??= this.build();
    return this.#clean;
  }

  /** Adds text behind the first `statement` of a file, and builds again. */
  async rebuildAfterEdit(name: string, statement: string, addition: string): Promise<Timed> {
    await this.cleanBuild();
    const file = join(this.#source, name);
    const text = readFileSync(file, "utf8");
    if (!text.includes(statement)) throw new Error(`expected ${statement} in ${file}, got none`);
    writeFileSync(file, text.replace(statement, statement + addition));
    return this.build();
  }

  /** Links the program again. With `forget`, Cuweld has nothing left from earlier links. */
  async relink(forget: boolean): Promise<Timed> {
    await this.cleanBuild();
    const stale = forget ? ["app0", "CMakeFiles/cuweld/entries"] : ["app0"];
    for (const name of [...stale, "CMakeFiles/app0.dir/cmake_device_link.o"]) {
      rmSync(join(this.#build, name), { recursive: true, force: true });
    }
    return this.build();
  }

  /** The bytes of a built file, once it is stripped. */
  async strippedSize(name: string): Promise<number> {
    await this.cleanBuild();
    const copy = join(this.#build, `${name}.stripped`);
    await execa("strip", ["-o", copy, join(this.#build, name)]);
    return statSync(copy).size;
  }

  /** The bytes of all that the project installs. */
  async installedSize(): Promise<number> {
    await this.cleanBuild();
    const prefix = join(this.#build, "installed");
    await timeCMake(["--install", this.#build, "--prefix", prefix], this.env);
    return readdirSync(prefix, { recursive: true, encoding: "utf8" })
      .map((name) => lstatSync(join(prefix, name)))
      .reduce((total, file) => total + (file.isFile() ? file.size : 0), 0);
  }

  async run(): Promise<KernelRun | undefined> {
    await this.cleanBuild();
    return runKernels(join(this.#build, "app0"));
  }
}
