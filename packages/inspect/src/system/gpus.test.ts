import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/build-fixture.ts";
import { findGpus } from "./gpus.ts";

const PATH = scratchFolder();
writeFileSync(
  join(PATH, "nvidia-smi"),
  "#!/bin/sh\necho '0, GPU-aa11, 9.0, 580.65, NVIDIA H100'\necho '1, GPU-ab22, 8.6, 580.65, RTX 3090'\n",
  { mode: 0o755 },
);

test.each([
  [undefined, [0, 1]],
  ["", []],
  ["1,0", [1, 0]],
  ["GPU-ab", [1]],
  ["GPU-a", []],
  ["0,-1,1", [0]],
  ["0,0", []],
])("CUDA_VISIBLE_DEVICES=%s shows the GPUs %j", async (CUDA_VISIBLE_DEVICES, indices) => {
  expect((await findGpus({ PATH, CUDA_VISIBLE_DEVICES })).map(({ index }) => index)).toEqual(
    indices,
  );
});

test("reads each GPU's facts, and finds none without a driver", async () => {
  expect((await findGpus({ PATH }))[0]).toEqual({
    index: 0,
    uuid: "GPU-aa11",
    name: "NVIDIA H100",
    computeCapability: "9.0",
    driverVersion: "580.65",
  });
  expect(await findGpus({ PATH: join(PATH, "none") })).toEqual([]);
});
