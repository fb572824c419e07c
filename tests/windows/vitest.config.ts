// The tests that need wine: npx vitest run -c tests/windows/vitest.config.ts
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/windows/*.slow.ts"], testTimeout: 300_000, hookTimeout: 300_000 },
});
