import { type Graph, hasDeviceCode, hasHostCode, type Target, visibleFrom } from "./graph.ts";

/**
 * What a generated function can fold into its running value.
 * - device, host: the result of that function of a lower target.
 * - device-leaf, host-leaf: the same for a higher one, in a cycle, from a function that calls nothing.
 * - variable: a target's device variable, after the running value has been folded into it.
 * - kernel: the result of the target's own device function, through a kernel.
 * - copy: a target's device variable, read with cudaMemcpyFromSymbol.
 */
export interface Step {
  use: "device" | "device-leaf" | "host" | "host-leaf" | "variable" | "kernel" | "copy";
  target: Target;
}

export const FOLD = "(a * 31 + b + 1) % 1000003";
const fold = (a: number, b: number): number => (a * 31 + b + 1) % 1000003;

export const initialValue = ({ id }: Target): number => 100 + id;

export function deviceSteps(graph: Graph, caller: Target): Step[] {
  const others = visibleFrom(graph, caller).filter(hasDeviceCode);
  return [
    { use: "variable", target: caller },
    ...others.flatMap((target): Step[] => [
      { use: target.id < caller.id ? "device" : "device-leaf", target },
      { use: "variable", target },
    ]),
  ];
}

export function hostSteps(graph: Graph, caller: Target): Step[] {
  const visible = visibleFrom(graph, caller);
  const calls = visible
    .filter(hasHostCode)
    .map((target): Step => ({ use: target.id < caller.id ? "host" : "host-leaf", target }));
  if (caller.code !== "both") return calls;
  // Under these flags, host code has no valid address for another library's variable.
  const hidden = graph.flags.some((flag) =>
    ["hidden", "version-script", "symbolic"].includes(flag),
  );
  const copied = hidden ? [caller] : [caller, ...visible.filter(hasDeviceCode)];
  return [
    { use: "kernel", target: caller },
    ...calls,
    ...copied.map((target): Step => ({ use: "copy", target })),
  ];
}

export interface Expectation {
  value: number;
  /** The targets that the value depends on. */
  used: Set<Target>;
}

/** Runs the graph's program as it should go, with one copy of each device variable. */
export function simulate(graph: Graph, program: Target): Expectation {
  const variables = new Map<Target, number>();
  const used = new Set<Target>();
  const run = (steps: Step[], start: number): number =>
    steps.reduce((value, step) => fold(value, result(step, value)), start);
  const result = ({ use, target }: Step, value: number): number => {
    used.add(target);
    const variable = variables.get(target) ?? initialValue(target);
    switch (use) {
      case "device":
      case "kernel":
        return run(deviceSteps(graph, target), value);
      case "host":
        return run(hostSteps(graph, target), value);
      case "host-leaf":
        return fold(value, initialValue(target));
      case "copy":
        return variable;
      case "device-leaf":
      case "variable":
        variables.set(target, fold(variable, value));
        return fold(variable, value);
    }
  };
  return { value: result({ use: "host", target: program }, 1), used };
}
