import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["source"] } },
  test: {
    include: ["{packages/*/src,scripts,tests}/**/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
