import { readdirSync, readFileSync } from "node:fs";
import { execaSync } from "execa";

export function killGroup(pid: number): void {
  kill(-pid);
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

function carries(pid: string, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`).includes(mark);
  } catch {
    return false;
  }
}

/**
 * Ends a process and all that it started. Ninja gives each command a process group of its own,
 * so on Linux the descendants are found by a mark in the environment that they inherited.
 */
export function killTree(pid: number, mark: string): void {
  if (process.platform === "win32") {
    execaSync("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
    return;
  }
  killGroup(pid);
  if (process.platform !== "linux") return;
  const killed = new Set<string>();
  for (let before = -1; before < killed.size; ) {
    before = killed.size;
    for (const other of readdirSync("/proc")) {
      if (!/^\d+$/.test(other) || killed.has(other) || !carries(other, mark)) continue;
      kill(Number(other));
      killed.add(other);
    }
  }
}
