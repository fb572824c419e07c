import { load, type Routes } from "./addons.ts";

// Legs of 5 km and 13 km.
const route: Float64Array = Float64Array.of(0, 0, 3000, 4000, 8000, 16000);

try {
  const metric: Routes = load("metric");
  metric.setUnit(1000);
  console.log(`${metric.length(route).toFixed(3)} km`);

  const imperial: Routes = load("imperial");
  imperial.setUnit(1609.344);
  console.log(`${imperial.length(route).toFixed(3)} miles`);
  console.log(`${metric.length(route).toFixed(3)} km again`);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
