import { deviceLinkRemedy, linkOrderRemedy } from "../../check/remedies.ts";
import { sourceName } from "../../device/unit.ts";
import { addFlag, architecturesOf, isOn, orAdopt } from "../advice.ts";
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

/** Each is the name of a target of CMake's, and how the names of that library's functions start. */
const TOOLKIT_LIBRARIES =
  "cublasLt|cublas|cufft|cupti|curand|cusolver|cusparse|nvJitLink|nvjpeg|nvml|nvrtc";

export const HOST_LINK: Pattern[] = [
  {
    code: "missing-device-link",
    match: unresolved("__cudaRegisterLinkedBinary\\w+"),
    cause: ({ symbol = "" }) =>
      `${sourceName(symbol)} was compiled as relocatable device code, and no device link covers it. CMake makes none for a raw -rdc=true, for an object library or imported archive under a C++ target, or in a directory where CUDA is not enabled.`,
    remedy: (_, build) =>
      `${deviceLinkRemedy("the target that is being linked", build)} If the file is in an archive from another project's build tree, set CUDA_RESOLVE_DEVICE_SYMBOLS ON on that archive.`,
  },
  {
    code: "no-device-runtime",
    match: unresolved("__fatbinwrap\\w+_cuda_device_runtime_\\w+"),
    cause: "The device link took the device runtime, and the host link lacks it.",
    remedy: "Link cudadevrt, of the same toolkit, after the device link's object.",
  },
  {
    code: "module-not-linked",
    match: unresolved("__fatbinwrap\\w+"),
    cause: ({ symbol = "" }) =>
      `A device link covers ${sourceName(symbol)}, but the host link cannot see that file's object: it comes too early on the link line, is hidden in a shared library by -fvisibility=hidden, or has been recompiled since.`,
    remedy: (_, build) =>
      orAdopt(
        build,
        "Link the library STATIC and after the device link's object, or give it default visibility; then rebuild.",
        "hidden visibility and order do no harm",
      ),
  },
  {
    code: "no-runtime",
    match: unresolved("(?:__)?cuda[A-Z]\\w+"),
    cause: "The CUDA runtime is not on the link line, or comes before the code that calls it.",
    remedy:
      "find_package(CUDAToolkit), then link CUDA::cudart or CUDA::cudart_static (-lcudart, after the objects).",
  },
  {
    code: "no-driver-library",
    match: unresolved("cu[A-Z]\\w+"),
    cause: "The code calls CUDA's driver API, and libcuda is not linked.",
    remedy: "find_package(CUDAToolkit), then link CUDA::cuda_driver (-lcuda).",
  },
  {
    code: "cuda-library-not-linked",
    match: unresolved(`(?<library>${TOOLKIT_LIBRARIES})[A-Z]\\w+`),
    cause: ({ symbol, library }) =>
      `${symbol} is in the toolkit's ${library} library, which is not linked, or comes before the code that calls it.`,
    remedy: ({ library }) => `find_package(CUDAToolkit), then link CUDA::${library}.`,
  },
  {
    code: "system-library-not-linked",
    match: unresolved("dl(?:open|sym|close|error)|shm_(?:open|unlink)|pthread_\\w+"),
    cause:
      "Before glibc 2.34, this function is in libdl, librt or libpthread. The static CUDA runtime needs all three.",
    remedy:
      "Link CUDA::cudart_static, which brings them, or put -ldl -lrt -lpthread last on the line.",
  },
  {
    code: "cxx-library-mismatch",
    match: [
      /undefined reference to symbol '[\w$]+@@(?:GLIBCXX|CXXABI)_/,
      ...unresolved(
        "std::__throw_\\w+\\([^'’]*\\)|std::__cxx11::basic_[io]?stringstream<char, [^'’]{1,80}>::basic_[io]?stringstream\\(\\)",
      ),
    ],
    cause:
      "A function of the C++ library is missing. The link is made as C, or with an older g++ than one that compiled its files.",
    remedy:
      "Link with the C++ compiler (LINKER_LANGUAGE CXX), and use one version of it for C++ and as nvcc's host compiler.",
  },
  {
    code: "host-lto",
    match: [/symbol [`'‘]fatbinData['’] is already defined/, ...unresolved("fatbinData")],
    cause:
      "The host compiler's LTO (-flto) reached CUDA files. Each holds its device code under an assembler label, fatbinData, and LTO merges those labels or parts them from their users.",
    remedy: (_, build) =>
      `Keep -flto to C and C++ files, or cancel it after the flags that give it. ${addFlag(build, "-Xcompiler=-fno-lto")}`,
  },
  {
    code: "symbol-missing-at-load",
    match: ["symbol lookup error", "ImportError", "OSError", "NotFoundError"].map(
      (error) => new RegExp(`${error}: .{1,1000}?: undefined symbol: (?<symbol>[^\\s,]+)`),
    ),
    lookFor: "host",
    cause: ({ symbol }) =>
      `No loaded library defines ${symbol}. The library that loaded is another version than the one built against, has another _GLIBCXX_USE_CXX11_ABI, or was never linked; --build-dir tells which.`,
    remedy:
      "See with `ldd -r` which libraries load, and rebuild against those. An extension module must be built against the installed version of its framework, and imported after it.",
  },
  {
    code: "undefined-symbol",
    match: unresolved("[^'’]{1,2000}?"),
    lookFor: "host",
    cause: ({ symbol }) =>
      `Nothing that the linker kept defines ${symbol}. Its library is not linked, comes before the code that needs it (GNU ld reads the line once, and --as-needed drops a shared library that nothing has needed yet), or hides it; --build-dir tells which.`,
    remedy: (_, build) => linkOrderRemedy("<user>", "<library>", build),
  },
  {
    code: "device-linked-twice",
    match: [
      /multiple definition of [`'‘](?<symbol>__cudaRegisterLinkedBinary\w+)/,
      /duplicate symbol: (?:\S+: ){0,2}(?<symbol>__cudaRegisterLinkedBinary\w+)/,
      /LNK2005: (?<symbol>__cudaRegisterLinkedBinary\w+)/,
    ],
    cause: ({ symbol = "" }) =>
      `${sourceName(symbol)} is in two device links of one binary. CUDA_RESOLVE_DEVICE_SYMBOLS on libraries that share a dependency does that.`,
    remedy: (_, build) =>
      orAdopt(
        build,
        "Set CUDA_RESOLVE_DEVICE_SYMBOLS on the final executable or shared library only.",
        "each binary gets one device link",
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
    remedy: (_, build) => {
      if (build.system === "other")
        return "Compile that library with -fPIC (for nvcc, -Xcompiler=-fPIC).";
      if (build.system === "FindCUDA")
        return "Add -Xcompiler=-fPIC to CUDA_NVCC_FLAGS, and set POSITION_INDEPENDENT_CODE to ON on that library for its other files.";
      return isOn(build, "CMAKE_POSITION_INDEPENDENT_CODE")
        ? "CMAKE_POSITION_INDEPENDENT_CODE is already on, so that library overrides it or comes from another build. Rebuild it with -fPIC, or link its shared form."
        : "Set POSITION_INDEPENDENT_CODE to ON on that library.";
    },
  },
  {
    code: "nested-groups",
    match: [/ay not nest groups/, /nested --start-group/],
    cause: "One --start-group lies within another, which this linker refuses.",
    remedy: "Remove hand-written --start-group flags, and keep one $<LINK_GROUP:RESCAN,…>.",
  },
  {
    code: "cuda-library-not-found",
    match: [
      /cannot find -l(?<name>cu\w+)/,
      /unable to find library -l(?<name>cu\w+)/,
      /cannot open (?:input )?file '(?<name>cu\w+)\.lib'/,
    ],
    cause: ({ name }) =>
      `The link asks for ${name} by bare name, and the toolkit's library folder is not searched.`,
    remedy: "find_package(CUDAToolkit), and link its CUDA:: targets in place of bare names.",
  },
  {
    code: "dependency-not-found",
    match: [
      /, not found \(try using -rpath(?<=(?<name>lib(?:cu|nv|npp|nccl)[\w.-]*), needed by (?<user>.{1,500}), not found .{17})/,
    ],
    cause: ({ name, user }) => `${user} needs ${name}, and the linker cannot find it.`,
    remedy: ({ name }) =>
      name === "libcuda.so.1"
        ? "Without a driver, link CUDA::cuda_driver into the program too, which gives the linker the toolkit's stub."
        : "Install the toolkit version that the library was built with, and name its library folder in -Wl,-rpath-link. Or rebuild the library with yours.",
  },
  {
    code: "relocation-overflow",
    match: [
      /relocation truncated to fit/,
      /relocation overflows omitted/,
      /failed to convert GOTPCREL relocation/,
      /relocation overflow(?::| *$)/,
      /relocation R_\w+ (?:against .{1,2000}? )?out of range/,
    ],
    cause:
      "The binary spans more than the 2 GB that its code can reach. In a CUDA build that is mostly device code for many architectures, or else very large static arrays.",
    remedy: (_, build) =>
      orAdopt(
        build,
        `Name fewer architectures in ${architecturesOf(build)}, drop -G, or split the library. nvcc 12.8 and later can compress harder. ${addFlag(build, "--compress-mode=size")} With GNU ld, a linker script (-Wl,-T,<file>) moves the device code out of the way: SECTIONS { .nv_fatbin : { *(.nv_fatbin) } } INSERT AFTER .bss;`,
        "Cuweld moves it with any linker",
      ),
  },
  {
    code: "msvc-runtime-mismatch",
    match: [
      /error LNK2038: .{0,40}(?:RuntimeLibrary|_ITERATOR_DEBUG_LEVEL)/,
      /error LNK2038: mismatch *$/,
    ],
    cause:
      "Objects differ in Microsoft's C++ runtime: /MT against /MD, or Debug against Release. nvcc's own default is /MT.",
    remedy:
      "Build all of them, and their libraries, in one configuration and with one CMAKE_MSVC_RUNTIME_LIBRARY. For a bare nvcc, pass -Xcompiler=/MD.",
  },
];
