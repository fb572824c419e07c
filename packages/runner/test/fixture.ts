import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { planJobs, type RunOptions, runJobs, type Selection } from "../src/index.ts";

export function project(body = "", languages = "NONE") {
  return `cmake_minimum_required(VERSION 3.25)\nproject(p ${languages})\n${body}\n`;
}

/** A case that builds nothing and runs one shell command. */
export function shellCase(name: string, script: string, keys = "", top = "") {
  return {
    [`${name}/CMakeLists.txt`]: project(),
    [`${name}/case.toml`]: `${top}\n[[run]]\nprogram = "sh"\nargs = ["-c", '''${script} ''']\n${keys}`,
  };
}

/**
 * A temporary folder of cases, on a machine that has no GPU unless `gpus` says so. Unless `detect` is
 * set, an empty toolchain file keeps the runner from probing compilers that the cases never use.
 */
export function fixture(files: Record<string, string | Buffer>, { gpus = 0, detect = false } = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "cuweld é ")));
  const at = (file: string) => path.join(root, file);
  const write = (file: string, text: string | Buffer) => {
    mkdirSync(path.dirname(at(file)), { recursive: true });
    writeFileSync(at(file), text, { mode: 0o755 });
  };
  for (const [file, text] of Object.entries(files)) write(`cases/${file}`, text);
  const rows = Array.from({ length: gpus }, (_, i) => `echo "${i}, GPU-a${i}, 9.0, 580.1, Mock"`);
  write("bin/nvidia-smi", ["#!/bin/sh", ...rows].join("\n"));
  vi.stubEnv("PATH", `${at("bin")}${path.delimiter}${process.env.PATH}`);
  vi.stubEnv("CUDA_VISIBLE_DEVICES", undefined);
  vi.stubEnv("GITHUB_ACTIONS", undefined);
  write("toolchain.cmake", "");
  vi.stubEnv("CMAKE_TOOLCHAIN_FILE", detect ? undefined : at("toolchain.cmake"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true, force: true });
  });
  const plan = (selection: Selection = {}) =>
    planJobs({ paths: [at("cases")], config: false, ...selection });
  const run = async (options: Selection & RunOptions = {}) => {
    const results = await runJobs(plan(options), { out: at("out"), ...options });
    const key = (result) => result.variant ?? path.basename(result.directory);
    return Object.fromEntries(results.map((result) => [key(result), result]));
  };
  return { at, write, plan, run };
}
