import { ADOPT, remedy } from "../../check/finding.ts";
import { CLANG_DRIVER_REMEDY } from "../../check/remedies.ts";
import type { Pattern } from "../pattern.ts";

export const TOOLCHAIN: Pattern[] = [
  {
    code: "host-option-in-device-link",
    match: [/cannot specify .{1,3}-o.{1,3} with .{1,3}-c/],
    cause:
      "The host compiler was given an extra file while compiling. In a device link, that is a library path among the link options, which CMake copies there.",
    remedy: remedy(
      "name libraries in target_link_libraries, or wrap the option in $<HOST_LINK:…>.",
      `link options reach only the host link: ${ADOPT}.`,
    ),
  },
  {
    code: "host-option-to-nvcc",
    match: [/(?:nvcc|nvlink) fatal +: Unknown option '(?<option>[^']+)'/],
    cause: ({ option }) => `${option} is meant for the host compiler or linker, and reached nvcc.`,
    remedy:
      "Wrap a compile option in $<$<COMPILE_LANGUAGE:CXX>:…> or pass it by -Xcompiler; wrap a link option in $<HOST_LINK:…>.",
  },
  {
    code: "msvc-option-to-clang",
    match: [
      /no such file or directory: '\/machine:\w+'/i,
      /mixe[sd] .{0,80}frontend variants/,
      /mixes Clang and MSVC/,
    ],
    cause:
      "cl compiles the C++ and clang++ the CUDA. CMake gives clang++ MSVC's link flags, such as /machine:x64, which it takes for files; newer versions refuse the pair.",
    remedy: remedy(
      "use clang++ for both languages, or nvcc for CUDA.",
      "include cuweld-msvc-clang.cmake before project(), and the pair works.",
    ),
  },
  {
    code: "clang-fatbinary",
    match: [/fatbinary fatal +: Unknown option '-{0,2}im(age)?'/],
    cause:
      "Clang, or CMake's device link for it, passes an option that CUDA 13's fatbinary no longer has.",
    remedy: "Use a CUDA 12 toolkit with Clang, or use nvcc.",
  },
  {
    code: "clang-new-driver",
    match: [/[`'‘ ]__(?:start|stop)_(?:llvm_offload|cuda_offloading)_entries/],
    cause: "Clang's new offload driver compiled the code, and CMake links for the old one.",
    remedy: CLANG_DRIVER_REMEDY,
  },
  {
    code: "clang-toolkit",
    match: [
      /cannot find (?:CUDA installation|libdevice for)/,
      /'curand_mtgp32_kernel\.h' file not found/,
    ],
    cause: "Clang needs a whole toolkit in one folder, with libdevice and cuRAND's headers.",
    remedy: "Set CUDAToolkit_ROOT to such a toolkit, and install cuRAND's development package.",
  },
  {
    code: "unsupported-architecture",
    match: [/[Uu]nsupported (?:CUDA )?gpu architecture:? '?(?<arch>\w+)/],
    cause: ({ arch }) => `This compiler cannot build for ${arch}. CUDA 13 starts at 75.`,
    remedy:
      "Set CMAKE_CUDA_ARCHITECTURES to values that `nvcc --list-gpu-arch` prints, or change the toolkit.",
  },
  {
    code: "native-without-gpu",
    match: [/Cannot find valid GPU for '-arch=native'/, /set to "native", but no (?:NVIDIA )?GPU/],
    cause: "The architecture is `native`, and the build machine has no GPU to ask.",
    remedy: "Name the architectures: -DCMAKE_CUDA_ARCHITECTURES=90, for example.",
  },
  {
    code: "host-compiler-too-new",
    match: [/unsupported (?:GNU|clang|Microsoft Visual Studio) version/],
    cause: "The host compiler is newer than this nvcc supports.",
    remedy:
      "Set CMAKE_CUDA_HOST_COMPILER to an older compiler in a fresh build tree, or use a newer toolkit.",
  },
  {
    code: "no-cuda-compiler",
    match: [
      /No CMAKE_CUDA_COMPILER could be found/,
      /Failed to find nvcc/,
      /No CUDA toolset found/,
    ],
    cause: "CMake found no CUDA compiler.",
    remedy:
      "Install the CUDA toolkit, and put its bin folder (often /usr/local/cuda/bin) on PATH or set CUDACXX.",
  },
  {
    code: "cuda-not-enabled",
    match: [/CMAKE_CUDA_(?:DEVICE_LINK_(?:LIBRARY|EXECUTABLE)|COMPILE_OBJECT)\s*$/],
    cause: "A target needs CUDA rules in a directory where the language is not enabled.",
    remedy: remedy("enable CUDA in the top directory.", `no edit is needed: ${ADOPT}.`),
  },
  {
    code: "rescan-unsupported",
    match: [/Feature 'RESCAN', specified through generator-expression/],
    cause: "This linker has no link groups, and needs none.",
    remedy: remedy(
      "use $<LINK_GROUP:RESCAN,…> only when CMAKE_LINK_GROUP_USING_RESCAN_SUPPORTED is true.",
      "remove it; groups are added where the linker needs them.",
    ),
  },
];
