// Writes a release's files to build/release: the npm tarballs, the archive of HEAD for
// FetchContent, their checksums and the notes. The packages must be built.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { root } from "../checkout.ts";
import { readManifest, readWorkspaces } from "./versions.ts";

const out: string = path.join(root, "build/release");
const run = execa({ cwd: root, preferLocal: true, stdio: "inherit" });
const { version } = await readManifest(root);
await rm(out, { recursive: true, force: true });
await mkdir(out, { recursive: true });

const published: string[] = [...(await readWorkspaces(root))]
  .filter(([, manifest]) => !manifest.private)
  .map(([folder]) => `--workspace=${folder}`);
await run`npm pack --loglevel=warn --pack-destination ${out} ${published}`;
for (const tarball of await readdir(out)) await run`publint --strict ${path.join(out, tarball)}`;

await run("git", [
  ...["archive", `--prefix=cuweld-${version}/`, "--output", `${out}/cuweld-${version}.tar.gz`],
  ...["HEAD", "CMakeLists.txt", "LICENSE", "cmake-modules"],
]);

let sums = "";
for (const file of await readdir(out)) {
  const content = await readFile(path.join(out, file));
  sums += `${createHash("sha256").update(content).digest("hex")}  ${file}\n`;
}
await writeFile(path.join(out, "SHA256SUMS"), sums);

const changelog: string = await readFile(path.join(root, "CHANGELOG.md"), "utf8");
const [, newest = ""] = changelog.split(/^## .*\s+/m);
await writeFile(path.join(out, "notes.md"), newest);
