import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { check } from "../check/check.ts";
import { buildFixture, scratchFolder } from "../testing/build-fixture.ts";
import { explain } from "./explain.ts";

const scratch = scratchFolder();

describe.each(["Ninja", "Unix Makefiles"])("in a tree made for %s", (generator) => {
  const buildDir = join(scratch, generator);
  let findings = [];
  beforeAll(async () => {
    ({ findings } = await explain([await buildFixture("unresolved", buildDir, generator)], {
      buildDir,
    }));
  });

  test.each([
    [
      "Camera::get_aspect_ratio() const",
      "in camera.cpp, which was compiled for the host only",
      "LANGUAGE CUDA",
    ],
    ["focus()", "in lens.cu, but for the host only", "__host__ __device__"],
    ["whole()", "in device.cu, which was compiled without RDC", "ON on whole"],
    ["newer()", "in device.cu, which was compiled only for compute_90 and sm_90", "with 80"],
    ["dynamic()", "in device.cu, in the shared library libdynamic.so", "make dynamic STATIC"],
    [
      "forgotten()",
      "in device.cu, in library libforgotten.a, which render does not link",
      "(render PRIVATE forgotten)",
    ],
    [
      "zoom(int)",
      "nowhere in the build tree, as far as it has been built. The closest is zoom(float)",
      "Compare",
    ],
    ["early()", "in libearly.a, which comes before libpass.a", "(pass PRIVATE early)"],
    ["dropped()", "in libdropped.so, which comes before libpass.a", "(pass PRIVATE dropped)"],
    ["secret()", "in libsecret.so, which does not export it", "visibility"],
    [
      "absent()",
      "in host.cpp, in library libabsent.a, which tool does not link",
      "(tool PRIVATE absent)",
    ],
    ["unwritten()", "nowhere", "Add its source"],
  ])("%s is defined %s", (symbol, where, remedy) => {
    const finding = findings.find(({ message }) => message.startsWith(`${symbol} is defined`));
    expect(finding?.message).toContain(`${symbol} is defined ${where}`);
    expect(finding?.remedy).toContain(remedy);
  });

  test("check says which binaries it could not look at", async () => {
    const { findings } = await check([buildDir]);
    expect(findings).toMatchObject([{ code: "not-built", severity: "advice" }]);
    expect(findings[0].files.sort()).toEqual([join(buildDir, "render"), join(buildDir, "tool")]);
  });
});
