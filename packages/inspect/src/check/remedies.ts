import { ADOPT, remedy } from "./finding.ts";

export const deviceLinkRemedy = (target: string): string =>
  remedy(
    `enable the CUDA language in the top directory, and set CUDA_SEPARABLE_COMPILATION and CUDA_RESOLVE_DEVICE_SYMBOLS to ON on ${target}. A raw -rdc=true flag plans no device link.`,
    `create ${target} with cuweld_add_executable or cuweld_add_library, or ${ADOPT}.`,
  );

export const ONE_LINK_REMEDY = remedy(
  "link each library of relocatable device code into one binary only: merge the shared libraries that hold it, or make them STATIC so that the executable has the only device link.",
  `no edit is needed: ${ADOPT}.`,
);

export const ONE_RUNTIME_REMEDY = remedy(
  "set CMAKE_CUDA_RUNTIME_LIBRARY to Shared for every target, and link CUDA::cudart in place of CUDA::cudart_static.",
  `one runtime is chosen for you: ${ADOPT}.`,
);

export const CLANG_DRIVER_REMEDY = remedy(
  "add --no-offload-new-driver to CMAKE_CUDA_FLAGS.",
  `the flag is added for you: ${ADOPT}.`,
);

export const architectureRemedy = (arch: number | string): string =>
  remedy(
    `give every target the same CUDA_ARCHITECTURES, with ${arch} among them: set CMAKE_CUDA_ARCHITECTURES once, before the first target.`,
    "the same.",
  );

export const RDC_REMEDY = remedy(
  "set CUDA_SEPARABLE_COMPILATION to ON on the targets of both the caller and the definition.",
  `RDC is turned on for you: ${ADOPT}.`,
);

export const pluginRemedy = (plugin: string): string =>
  remedy(
    `do not link that library into ${plugin}: take it from the host, which needs ENABLE_EXPORTS and the library as WHOLE_ARCHIVE. Or make the library SHARED.`,
    "cuweld_add_plugin(<name> SOURCES … HOSTS <executable>) leaves out what the host has.",
  );

export const linkOrderRemedy = (user: string, library: string): string =>
  remedy(
    `declare the dependency where it arises: target_link_libraries(${user} PRIVATE ${library}). For a cycle, use $<LINK_GROUP:RESCAN,…>.`,
    `the order of libraries does not matter: ${ADOPT}.`,
  );
