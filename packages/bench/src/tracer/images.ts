export interface ImageDifference {
  /** In levels of 255. */
  mean: number;
  /** The share of bytes that differ by more than two levels. */
  outliers: number;
  /** Rounding sends a rare path another way, which shows in a few pixels and nowhere else. */
  withinRounding: boolean;
}

/** Compares two binary PPM files with the same header. */
export function compareImages(first: Uint8Array, second: Uint8Array): ImageDifference {
  if (first.length !== second.length) {
    throw new Error(`expected an image of ${first.length} bytes, got ${second.length}`);
  }
  const differences = first.map((level, index) => Math.abs(level - (second[index] ?? 0)));
  const mean = differences.reduce((sum, each) => sum + each, 0) / first.length;
  const outliers = differences.filter((each) => each > 2).length / first.length;
  return { mean, outliers, withinRounding: mean < 0.05 && outliers < 0.002 };
}
