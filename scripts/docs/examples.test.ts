import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../programs.js";
import { rootCommand } from "./commands.ts";
import { PAGES, tokensOf } from "./pages.fixture.ts";

const ROOT_COMMAND = rootCommand();

/** The changelog also speaks of what is gone. */
const CODE = PAGES.filter((page) => page !== "CHANGELOG.md").flatMap((page) =>
  tokensOf(page, "code", "codespan").map(({ text }) => ({ page, text })),
);

function examples(pattern) {
  const found = CODE.flatMap(({ page, text }) =>
    [...text.matchAll(pattern)].map(([, words]) => ({ page, words })),
  );
  expect(found).not.toEqual([]);
  return found;
}

/** The words that are neither a command, nor a flag of it, nor an argument. */
function unknownWords(words) {
  let command = ROOT_COMMAND;
  const options = command.createHelp().visibleOptions(command);
  let isPastFlag = false;
  return words.filter((word) => {
    if (/^--?[a-z]/.test(word)) {
      isPastFlag = true;
      return !options.some(({ short, long }) => [short, long].includes(word));
    }
    if (isPastFlag || !command.commands.length || !/^[a-z-]+$/.test(word))
      return false;
    const below = command.commands.find((each) => each.name() === word);
    if (!below) return true;
    command = below;
    options.push(...below.options);
    return false;
  });
}

test("the docs give rotifer only commands and flags that it has", () => {
  const wrong = examples(/(?:^|[|&] )rotifer ([^|&#\n]+)/gm)
    .filter(({ words }) => unknownWords(words.split(/\s+/)).length > 0)
    .map(({ page, words }) => `${page}: rotifer ${words}`);
  expect(wrong).toEqual([]);
});

test("the docs name only npm scripts that exist", () => {
  const { scripts } = JSON.parse(
    readFileSync(join(ROOT, "package.json"), "utf8"),
  );
  const named = examples(/\bnpm run ([\w:-]+)/g);
  // `install` is better-sqlite3's script, which E0190 has the user run.
  const known = [...Object.keys(scripts), "install"];
  expect(named.filter(({ words }) => !known.includes(words))).toEqual([]);
});
