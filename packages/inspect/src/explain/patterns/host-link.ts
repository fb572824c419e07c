import { ADOPT, remedy } from "../../check/finding.ts";
import { deviceLinkRemedy, linkOrderRemedy } from "../../check/remedies.ts";
import { sourceName } from "../../device/unit.ts";
import type { Pattern } from "../pattern.ts";

/** How GNU ld, gold, lld, mold, MSVC and the loader say that `symbol` is missing. */
const unresolved = (symbol: string): RegExp[] => [
  new RegExp(`undefined reference to (?:symbol )?[\`'‘](?<symbol>${symbol})(?:@[^'’]*)?['’]`),
  new RegExp(
    `undefined (?:hidden )?(?:symbol|reference[^:'\`‘]{0,40}): (?<symbol>${symbol})(?:, version .*)?$`,
  ),
  new RegExp(`unresolved external symbol "(?<symbol>${symbol})" \\(`),
  new RegExp(`unresolved external symbol (?<symbol>${symbol})(?: referenced in | \\[|$)`),
];

export const HOST_LINK: Pattern[] = [
  {
    code: "missing-device-link",
    match: unresolved("__cudaRegisterLinkedBinary\\w+"),
    cause: ({ symbol = "" }) =>
      `${sourceName(symbol)} was compiled as relocatable device code, and no device link covers it. CMake makes none for a raw -rdc=true, for an object library or imported archive under a C++ target, or in a directory where CUDA is not enabled.`,
    remedy: deviceLinkRemedy("the target that is being linked"),
  },
  {
    code: "module-not-linked",
    match: unresolved("__fatbinwrap\\w+"),
    cause: ({ symbol = "" }) =>
      `A device link covers ${sourceName(symbol)}, but the host link cannot see that file's object: it comes too early on the link line, is hidden in a shared library by -fvisibility=hidden, or has been recompiled since.`,
    remedy: remedy(
      "link the library STATIC and after the device link's object, or give it default visibility; then rebuild.",
      `hidden visibility and order do no harm: ${ADOPT}.`,
    ),
  },
  {
    code: "no-runtime",
    match: unresolved("(?:__)?cuda[A-Z]\\w+"),
    cause: "The CUDA runtime is not on the link line, or comes before the code that calls it.",
    remedy: remedy(
      "find_package(CUDAToolkit), then link CUDA::cudart or CUDA::cudart_static.",
      `the runtime is added for you: ${ADOPT}.`,
    ),
  },
  {
    code: "no-driver-library",
    match: unresolved("cu[A-Z]\\w+"),
    cause: "The code calls CUDA's driver API, and libcuda is not linked.",
    remedy: "find_package(CUDAToolkit), then link CUDA::cuda_driver.",
  },
  {
    code: "undefined-symbol",
    match: unresolved("[^'’]{1,2000}?"),
    lookFor: "host",
    cause: ({ symbol }) =>
      `Nothing that the linker kept defines ${symbol}. Its library is not linked, comes before the code that needs it (GNU ld reads the line once, and --as-needed drops a shared library that nothing has needed yet), or hides it; --build-dir tells which.`,
    remedy: linkOrderRemedy("<user>", "<library>"),
  },
  {
    code: "device-linked-twice",
    match: [
      /(?:multiple definition of [`'‘]|duplicate symbol: (?:\S+: ){0,2}|LNK2005: )(?<symbol>__cudaRegisterLinkedBinary\w+)/,
    ],
    cause: ({ symbol = "" }) =>
      `${sourceName(symbol)} is in two device links of one binary. CUDA_RESOLVE_DEVICE_SYMBOLS on libraries that share a dependency does that.`,
    remedy: remedy(
      "set CUDA_RESOLVE_DEVICE_SYMBOLS on the final executable or shared library only.",
      `each binary gets one device link: ${ADOPT}.`,
    ),
  },
  {
    code: "host-lto",
    match: [/symbol [`'‘]fatbinData['’] is already defined/],
    cause: "Host -flto merged CUDA objects, each of which has an assembler label named fatbinData.",
    remedy: remedy(
      "keep -flto off CUDA sources: $<$<COMPILE_LANGUAGE:CXX>:-flto>.",
      `it is kept off them for you: ${ADOPT}.`,
    ),
  },
  {
    code: "symbol-twice",
    match: [
      /multiple definition of [`'‘](?<symbol>[^'’]+)['’]/,
      /duplicate symbol: (?:\S+: ){0,2}(?<symbol>.+)/,
      /LNK2005: "?(?<symbol>[^"]{1,2000}?)(?:" \(\S+\))? already defined/,
    ],
    cause: ({ symbol }) => `${symbol} is defined in two objects, or one object is linked twice.`,
    remedy:
      "Define it in one source file, or mark a definition in a header inline. Build each source into one library only.",
  },
  {
    code: "not-position-independent",
    match: [/recompile with -fPI[CE]/],
    cause:
      "A static or object library goes into a shared one, and was not compiled as position-independent code.",
    remedy: remedy(
      "set POSITION_INDEPENDENT_CODE to ON on that library.",
      `it is worked out for you: ${ADOPT}.`,
    ),
  },
  {
    code: "nested-groups",
    match: [/[Mm]ay not nest groups/, /nested --start-group/],
    cause: "One --start-group lies within another, which this linker refuses.",
    remedy: remedy(
      "remove hand-written --start-group flags, and keep one $<LINK_GROUP:RESCAN,…>.",
      `groups are merged for you: ${ADOPT}.`,
    ),
  },
  {
    code: "cuda-library-not-found",
    match: [/(?:cannot find|unable to find library) -l(?<name>cu\w+)/],
    cause: ({ name }) =>
      `The link asks for ${name} by bare name, and the toolkit's library folder is not searched.`,
    remedy: "find_package(CUDAToolkit), and link its CUDA:: targets in place of bare names.",
  },
];
