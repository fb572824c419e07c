export type Groups = Record<string, string | undefined>;

/** One known failure. */
export interface Pattern {
  code: string;
  /** Each is tried on single lines. A named group is passed on to `cause` and `remedy`. */
  match: RegExp[];
  cause: string | ((groups: Groups) => string);
  remedy: string | ((groups: Groups) => string);
  /** For an unresolved `symbol`: which kind of definition to look for in the build tree. */
  lookFor?: "device" | "host";
  /** It sums up the tools' messages on `symbol`, and the line after it is passed on as `next`. */
  final?: boolean;
}

/** `libgpu.a:left.cu.o` or `CMakeFiles/app.dir/left.cu.o` gives left.cu. */
export const sourceOf = (object = ""): string =>
  object
    .replace(/\)$/, "")
    .replace(/^.*[/\\:(]/, "")
    .replace(/(\.\w+)\.o(bj)?$/, "$1");
