import { readSymbols, STT_FUNC, STT_OBJECT } from "../../binary/symbols.ts";
import { sourceName } from "../../device/unit.ts";
import type { Binary } from "../../loader/binary.ts";
import { list, targetName } from "../../text.ts";
import type { Finding, Subject } from "../finding.ts";
import { hasOwnInitialisers, initialisedSources } from "../initialisers.ts";
import { pluginRemedy } from "../remedies.ts";

/** Names that belong to the linker, the C and C++ libraries, or CUDA. */
const NOT_THE_USERS =
  /^(_[^Z]|_Z(T[VIS])?N?K?(S[tabsiod]|9__gnu|10__cxxabi)|_Z(n[wa]|d[la])|main$|cuweld)/;

function sharedSymbols(plugin: Binary, host: Binary): string[] {
  const strong = (table: ".symtab" | ".dynsym", { elf }: Binary): string[] =>
    readSymbols(elf, table)
      .filter(
        ({ defined, binding, type }) =>
          defined && binding === "global" && (type === STT_FUNC || type === STT_OBJECT),
      )
      .map(({ name }) => name);
  const own = new Set(strong(".dynsym", plugin).filter((name) => !NOT_THE_USERS.test(name)));
  const table = host.isExecutable && host.elf.section(".symtab") ? ".symtab" : ".dynsym";
  return strong(table, host).filter((name) => own.has(name));
}

function compare(plugin: Binary, host: Binary): Finding[] {
  const symbols = sharedSymbols(plugin, host);
  const hostIds = new Set(host.device().modules.map(({ id }) => id));
  const modules = plugin.device().modules.filter(({ id }) => hostIds.has(id));
  const inPlugin = initialisedSources(plugin);
  const inHost = inPlugin?.size === 0 ? inPlugin : initialisedSources(host);
  const twice = [...(inPlugin ?? [])]
    .filter(([key, { distinctive }]) => inHost?.has(key) && (distinctive || symbols.length > 0))
    .map(([, { name }]) => name);
  const shared = [...twice, ...modules.map(({ id }) => sourceName(id)), ...symbols];
  if (shared.length === 0) return [];
  const stripped = !inPlugin || !inHost;
  const runsTwice =
    twice.length > 0 ||
    (stripped && symbols.length > 0 && [plugin, host].every(hasOwnInitialisers));
  const effect = runsTwice
    ? "Its static initialisers run twice, so whatever they register is registered twice."
    : "Each has its own copy of any state that it keeps.";
  return [
    {
      code: "in-host-and-plugin",
      severity: runsTwice ? "error" : "advice",
      message: `A library is linked into both ${host.name} and the plugin ${plugin.name}: both hold ${list(shared)}. ${effect}`,
      remedy: pluginRemedy(targetName(plugin.path)),
      files: [host.path, plugin.path],
    },
  ];
}

export function* hostAndPlugin({ process }: Subject): Iterable<Finding> {
  const [start, ...opened] = process.stages;
  const hosts = start?.initialised.filter(
    ({ path, isNvidias }) => !isNvidias && !/^(\/usr)?\/lib/.test(path),
  );
  for (const { root, initialised } of opened) {
    if (!initialised.includes(root)) continue;
    for (const host of hosts ?? []) yield* compare(root, host);
  }
}
