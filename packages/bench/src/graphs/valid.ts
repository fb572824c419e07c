import { type Graph, hasDeviceCode, type Link, reached, type Target } from "./graph.ts";
import { simulate } from "./program.ts";

/** CMake allows cycles among static libraries only. */
function cyclesAreStatic(graph: Graph, target: Target): boolean {
  const own = graph.links.filter(({ from }) => from === target.id);
  return target.kind === "STATIC" || !reached(graph, own, graph.links).includes(target);
}

/** An object library's code goes into its consumer. A second one would define it twice. */
function objectsHaveOneHome(graph: Graph, target: Target): boolean {
  if (target.kind !== "OBJECT") return true;
  const takesObjects = ({ from, visibility }: Link): boolean =>
    visibility === "PRIVATE" &&
    graph.targets.some(({ id, kind }) => id === from && kind !== "OBJECT");
  const consumers = graph.links.filter(({ to }) => to === target.id);
  return consumers.length === 1 && consumers.every(takesObjects);
}

/** Whether this is a correct project, whose result depends on a GPU and on every library with code. */
export function isValid(graph: Graph): boolean {
  const program = graph.targets.at(-1);
  if (program?.kind !== "EXECUTABLE") return false;
  const sound = (target: Target): boolean =>
    cyclesAreStatic(graph, target) && objectsHaveOneHome(graph, target);
  if (!graph.targets.every(sound)) return false;
  const { used } = simulate(graph, program);
  return (
    graph.targets.some(hasDeviceCode) &&
    graph.targets.every((target) => target.code === "none" || used.has(target))
  );
}
