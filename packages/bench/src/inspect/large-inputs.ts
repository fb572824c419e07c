import { createWriteStream, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { execa } from "execa";
import { range } from "../scratch.ts";

/** A shared library that holds a real fatbin as many times as fills `bytes`, each with its wrapper. */
export async function largeLibrary(folder: string, bytes: number): Promise<string> {
  const kernels = range(20).map((n) => `__global__ void k${n}(float *x) { *x = sinf(*x) + ${n}; }`);
  writeFileSync(join(folder, "kernels.cu"), kernels.join("\n"));
  await execa("nvcc", ["-arch=sm_90", "--fatbin", "kernels.cu"], { cwd: folder });
  const copies = Math.ceil(bytes / statSync(join(folder, "kernels.fatbin")).size);
  const assembly = `.rept ${copies}
.section .nv_fatbin, "a"
.balign 8
1: .incbin "kernels.fatbin"
.section .nvFatBinSegment, "aw"
.long 0x466243b1, 1
.quad 1b, 0
.endr
`;
  writeFileSync(join(folder, "large.s"), assembly);
  await execa("cc", ["-shared", "-Wl,-z,noexecstack", "large.s", "-o", "liblarge.so"], {
    cwd: folder,
  });
  return join(folder, "liblarge.so");
}

/** A verbose build log, with one failure at its very end. */
export async function largeLog(folder: string, bytes: number): Promise<string> {
  const block = range(1000)
    .map(
      (n) =>
        `[${n}/9000] /usr/bin/nvcc -Werror -O3 -I/src/include -rdc=true -c /src/part${n}.cu -o CMakeFiles/a.dir/part${n}.cu.o\n` +
        `/src/part${n}.cu(12): warning #177-D: variable "error" was declared but never referenced\n`,
    )
    .join("");
  const failure = "nvlink error   : Undefined reference to '_Z6triplei' in 'answer.cu.o'\n";
  const file = join(folder, "large.log");
  await pipeline(
    [...Array(Math.ceil(bytes / block.length)).fill(block), failure],
    createWriteStream(file),
  );
  return file;
}
