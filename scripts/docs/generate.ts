/** `npm run docs`: writes the reference pages that follow from the source. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../programs.js";
import { GENERATED_PAGES, render } from "./generated-pages.ts";

for (const [path, page] of Object.entries(GENERATED_PAGES)) {
  writeFileSync(join(ROOT, path), await render(page));
  console.log(path);
}
