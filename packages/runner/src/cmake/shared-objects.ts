import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { digest } from "../files.ts";
import { findProgram } from "../matrix/installed.ts";
import type { Setup } from "./identity.ts";

/** nvcc's tools spend a third of their time in page faults. A heap of huge pages spares many. */
const HEAP = [
  "hugetlb=1",
  "top_pad=0x400000",
  "mmap_threshold=0x2000000",
  "trim_threshold=0x10000000",
]
  .map((setting) => `glibc.malloc.${setting}`)
  .join(":");

/**
 * A compiler launcher. A command is shared only if every word of it is known to read nothing from a
 * build tree and to write nothing but the object and its dependency file. The key is the whole
 * command, the object's path included, so two objects of one build are never the same.
 */
const LAUNCHER = `export GLIBC_TUNABLES="\${GLIBC_TUNABLES-${HEAP}}"
[ -d "$CUWELD_OBJECTS" ] || exec "$@"
previous=
for word; do
  case $previous in
    -o) object=$word ;;
    -MF) depfile=$word ;;
    "" | -MT | -x | -maxrregcount) ;;
    *)
      case $word in
        *"$CUWELD_OUT"* | *" -"* | -X*,*) exec "$@" ;;
        /* | -I/* | -isystem | -isystem=/* | -D* | -U* | -c | -o | -x | -MD | -MF | -MT) ;;
        -O* | -g | -G | -W[a-z][a-z]* | -std=* | -lineinfo | -*use_fast_math | -*maxrregcount*) ;;
        -arch=* | -gencode=* | --generate-code=* | -rdc=* | -dlto | -ccbin=/* | --expt-* | --extended-lambda) ;;
        -forward-unknown-to-host-compiler | -device-entity-* | -Xcicc=--no-line-numbers | --frandom-seed=*) ;;
        *)
          case \${word#-Xcompiler=} in
            -fPIC | -fPIE | -fno-lto | -fvisibility* | -W[a-z][a-z]*) ;;
            *) exec "$@" ;;
          esac
          ;;
      esac
      ;;
  esac
  previous=$word
done
[ -n "$object" ] && [ -n "$depfile" ] || exec "$@"

key=$(printf '%s\\0' "$CUWELD_TOOLCHAIN" "$@" | sha1sum)
entry=$CUWELD_OBJECTS/\${key%% *}
exec 9>"$entry.lock"
flock 9
if [ -e "$entry.done" ]; then
  [ -s "$entry.log" ] && cat "$entry.log"
  # The object is dated to when its sources were read, so that an edit since then is not missed.
  cp "$entry.o" "$object" && cp "$entry.d" "$depfile" && touch -r "$entry.start" "$object"
  exit
fi
: >"$entry.start"
"$@" >"$entry.log" 2>&1 9>&-
status=$?
[ -s "$entry.log" ] && cat "$entry.log"
[ $status = 0 ] && cp "$object" "$entry.o" && cp "$depfile" "$entry.d" && : >"$entry.done"
exit $status
`;

/** Lets the jobs of one run do a CUDA compilation or a device link once where theirs are the same. */
export class SharedObjects {
  readonly #out: string;
  readonly #launcher: string;
  readonly #folder: string | undefined;

  constructor(out: string) {
    this.#out = out;
    this.#launcher = path.join(out, "objects", `launch-${digest(LAUNCHER)}.sh`);
    if (!findProgram("flock") || !findProgram("sha1sum") || process.platform === "win32") return;
    mkdirSync(path.dirname(this.#launcher), { recursive: true });
    this.#folder = mkdtempSync(path.join(out, "objects", "run-"));
    if (existsSync(this.#launcher)) return;
    writeFileSync(path.join(this.#folder, "launcher"), LAUNCHER);
    renameSync(path.join(this.#folder, "launcher"), this.#launcher);
  }

  /** The setup with the launcher added, unless it has one of its own. */
  apply(setup: Setup): Setup {
    const { variables, env } = setup;
    const own = { ...process.env, ...env, ...variables }.CMAKE_CUDA_COMPILER_LAUNCHER;
    if (!this.#folder || own !== undefined) return setup;
    const sharing = { CUWELD_OBJECTS: this.#folder, CUWELD_OUT: this.#out };
    const toolchain = digest({ ...env, LDFLAGS: undefined });
    // Each CMake version gets to run the whole link script.
    const links = path.join(this.#folder, `links-${digest([setup.cmake, toolchain])}`);
    return {
      ...setup,
      variables: { ...variables, CMAKE_CUDA_COMPILER_LAUNCHER: `/bin/sh;${this.#launcher}` },
      env: {
        CUWELD_LINK_CACHE: process.env.CUWELD_LINK_CACHE ?? links,
        ...env,
        ...sharing,
        CUWELD_TOOLCHAIN: toolchain,
      },
    };
  }

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}
