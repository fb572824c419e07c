import { execa } from "execa";

export interface Gpu {
  /** The index that nvidia-smi gives it. Prefer `uuid` for CUDA_VISIBLE_DEVICES. */
  index: number;
  uuid: string;
  name: string;
  /** Such as "9.0". */
  computeCapability: string;
  driverVersion: string;
}

/** As the driver does, takes indices or UUID prefixes up to the first entry that names no GPU. */
function visible(gpus: Gpu[], selection: string): Gpu[] {
  const chosen: Gpu[] = [];
  for (const entry of selection.split(",").map((text) => text.trim())) {
    const [gpu, ...others] = gpus.filter(
      ({ index, uuid }) =>
        entry === String(index) || (entry.startsWith("GPU-") && uuid.startsWith(entry)),
    );
    if (!gpu || others.length > 0) break;
    if (chosen.includes(gpu)) return [];
    chosen.push(gpu);
  }
  return chosen;
}

/** The GPUs that a CUDA program would see: none when there is no driver. */
export async function findGpus(env: NodeJS.ProcessEnv = process.env): Promise<Gpu[]> {
  const query = ["--query-gpu=index,uuid,compute_cap,driver_version,name", "--format=csv,noheader"];
  const { stdout } = await execa("nvidia-smi", query, { env, reject: false, timeout: 30_000 });
  const rows = (stdout ?? "").matchAll(/^(\d+), (\S+), (\d+\.\d+), (\S+), (.+)$/gm);
  const gpus = [...rows].map(
    ([, index, uuid = "", computeCapability = "", driverVersion = "", name = ""]) => ({
      index: Number(index),
      uuid,
      name,
      computeCapability,
      driverVersion,
    }),
  );
  return env.CUDA_VISIBLE_DEVICES === undefined ? gpus : visible(gpus, env.CUDA_VISIBLE_DEVICES);
}
