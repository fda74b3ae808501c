/** `npm test`: every check, cheapest first. */
import { runNpm } from "./programs.js";
import { setUp } from "./set-up.js";

await setUp();
for (const script of ["lint", "typecheck", "test:unit", "test:e2e"])
  runNpm(["run", script]);
