import { execa } from "execa";

export type Variables = Record<string, string>;

export interface Timed {
  seconds: number;
  output: string;
}

export async function timeCMake(args: string[], env: Variables = {}): Promise<Timed> {
  const { durationMs, all } = await execa("cmake", args, { env, all: true });
  return { seconds: durationMs / 1000, output: all };
}

export function configure(
  source: string,
  build: string,
  variables: Variables,
  ...options: string[]
): Promise<Timed> {
  const definitions = Object.entries(variables).map(([name, value]) => `-D${name}=${value}`);
  return timeCMake(["-S", source, "-B", build, "-G", "Ninja", ...definitions, ...options]);
}
