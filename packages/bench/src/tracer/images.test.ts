import { expect, test } from "vitest";
import { compareImages } from "./images.ts";

const grey = new Uint8Array(10_000).fill(100);

test("a few stray pixels are within rounding", () => {
  expect(compareImages(grey, grey.with(7, 110))).toEqual({
    mean: 0.001,
    outliers: 0.0001,
    withinRounding: true,
  });
});

test("a shift of one level everywhere is not, nor is a small patch that is far off", () => {
  expect(compareImages(grey, grey.slice().fill(101)).withinRounding).toBe(false);
  expect(compareImages(grey, grey.slice().fill(90, 0, 30)).withinRounding).toBe(false);
});
