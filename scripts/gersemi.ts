// Runs gersemi on every CMake file of the checkout. Arguments go to gersemi.
import { execa } from "execa";
import { listFiles, root } from "./checkout.ts";

const files: string[] = await listFiles("*.cmake", "*CMakeLists.txt");
const { exitCode } = await execa("gersemi", [...process.argv.slice(2), ...files], {
  cwd: root,
  stdio: "inherit",
  reject: false,
});
process.exitCode = exitCode ?? 1;
