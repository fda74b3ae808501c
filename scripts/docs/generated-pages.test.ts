import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../programs.js";
import { GENERATED_PAGES, render } from "./generated-pages.ts";

test.for(Object.entries(GENERATED_PAGES))(
  "%s says what the source does",
  async ([path, page]) => {
    const kept = readFileSync(join(ROOT, path), "utf8");
    expect(kept.replaceAll("\r\n", "\n"), "run `npm run docs`").toBe(
      await render(page),
    );
  },
);
