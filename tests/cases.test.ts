import path from "node:path";
import { testCases } from "@cuweld/runner/vitest";

const root = path.resolve(import.meta.dirname, "..");

await testCases({
  config: path.join(root, "cuweld.toml"),
  invocation: ["npm", "run", "-s", "cuweld", "--"],
});
