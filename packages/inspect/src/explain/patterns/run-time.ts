import { ADOPT, remedy } from "../../check/finding.ts";
import { architectureRemedy, pluginRemedy } from "../../check/remedies.ts";
import type { Pattern } from "../pattern.ts";

const CHECK_REMEDY = remedy(
  "run `cuweld check <program> --arch <your GPU>`, with --load for each plugin. It names the files; then link each RDC library into one binary only, with one CUDA runtime.",
  `no edit is needed: ${ADOPT}.`,
);

export const RUN_TIME: Pattern[] = [
  {
    code: "kernel-not-registered",
    match: [/invalid device function/, /cudaErrorInvalidDeviceFunction/],
    cause:
      "The CUDA runtime does not know the kernel (error 98). Its device image never registered, as when one RDC library is in two binaries; or it registered with another copy of the runtime; or it has no code for this GPU.",
    remedy: CHECK_REMEDY,
  },
  {
    code: "invalid-handle",
    match: [/invalid resource handle/, /cudaErrorInvalidResourceHandle/],
    cause:
      "At a kernel launch, this (error 400) means that the kernel's device image never registered. Elsewhere, a stream or event was destroyed or belongs to another device.",
    remedy: CHECK_REMEDY,
  },
  {
    code: "symbol-not-in-image",
    match: [/named symbol not found/, /cudaErrorSymbolNotFound/, /CUDA_ERROR_NOT_FOUND/],
    cause:
      "A kernel or variable is registered, but the device image lacks it (error 500). The device link skipped a file built for another architecture or dropped the kernel as unused; or the objects hold only LTO code, with no PTX for this GPU.",
    remedy: CHECK_REMEDY,
  },
  {
    code: "variable-not-registered",
    match: [/invalid device symbol/, /cudaErrorInvalidSymbol/],
    cause:
      "The CUDA runtime does not know the variable (error 13). It was passed as a string or by &address, its device image never registered, or it registered with another copy of the runtime.",
    remedy: CHECK_REMEDY,
  },
  {
    code: "launch-across-runtimes",
    match: [/__global__ function call is not configured/, /cudaErrorMissingConfiguration/],
    cause:
      "A kernel is launched from one binary and defined in another, and each has its own CUDA runtime.",
    remedy: CHECK_REMEDY,
  },
  {
    code: "no-kernel-image",
    match: [
      /no kernel image is available/,
      /cudaErrorNoKernelImageForDevice/,
      /CUDA_ERROR_NO_BINARY_FOR_GPU/,
    ],
    cause:
      "Some binary has neither machine code for this GPU nor PTX for one as old or older (error 209). `cuweld check <program> --arch <your GPU>` names it.",
    remedy: architectureRemedy("your GPU's"),
  },
  {
    code: "driver-too-old",
    match: [
      /PTX was compiled with an unsupported toolchain/,
      /driver version is insufficient for CUDA runtime/,
      /cudaError(?:InsufficientDriver|UnsupportedPtxVersion)/,
    ],
    cause: "The GPU driver is missing, or older than the toolkit that built the program.",
    remedy:
      "Update the driver, or build with an older toolkit. CUDA 13 needs driver 580 or later, and CUDA 12 needs 525.",
  },
  {
    code: "no-gpu",
    match: [
      /no CUDA-capable device is detected/,
      /CUDA driver is a stub library/,
      /libcuda\.so\.1: cannot open shared/,
    ],
    cause: "The program sees no GPU, no driver, or the toolkit's stub of the driver.",
    remedy:
      "Look at CUDA_VISIBLE_DEVICES and the container's GPU access, and keep the toolkit's stubs folder off LD_LIBRARY_PATH. `cuweld doctor` lists the GPUs.",
  },
  {
    code: "library-not-found",
    match: [/cannot open shared object file(?<=(?<name>[^\s:]+): .{30})/],
    cause: ({ name }) => `The loader cannot find ${name}.`,
    remedy: "Add its folder to INSTALL_RPATH (BUILD_RPATH in a build tree), or to LD_LIBRARY_PATH.",
  },
  {
    code: "in-host-and-plugin",
    match: [
      /registered more than once/,
      /already exists in database/,
      /was defined more than once/,
    ],
    cause:
      "A library that registers itself is linked into both the program and a plugin, so its initialisers ran twice. `cuweld check <program> --load <plugin>` names it.",
    remedy: pluginRemedy("the plugin"),
  },
];
