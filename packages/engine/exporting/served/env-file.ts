/**
 * Node's own reader cuts a password at its #, and joins a line that has no =
 * to the next one's name, both in silence.
 */
import { join } from "node:path";
import { decodeText, readBytes } from "../../project/text-files.ts";
import { fail } from "../../runtime/failure.ts";

const FILE = ".env";
const BLANK = /[ \t]*(?:#.*)?(?:\n|$)/y;
const SETTING =
  /[ \t]*(?:export[ \t]+)?(?<name>[A-Za-z_]\w*)[ \t]*=(?:[ \t]*(?<quote>["'])(?<quoted>(?:(?!\k<quote>)[^])*)\k<quote>[ \t]*(?:#.*)?|(?![ \t]*["'])(?<plain>.*))(?:\n|$)/y;

export function parseEnvFile(given: string): Map<string, string> {
  const text = given.replace(/\r\n?/g, "\n");
  const values = new Map<string, string>();
  for (let at = 0; at < text.length;) {
    BLANK.lastIndex = SETTING.lastIndex = at;
    const found = BLANK.exec(text) ?? SETTING.exec(text);
    if (!found) {
      // The line itself may hold a secret, so it is not quoted.
      const line = text.slice(0, at).split("\n").length;
      fail("bad-file", `line ${line} of ${FILE} is not NAME=value`, {
        hint: "correct it, close its quote, or put # before it",
      });
    }
    at += found[0].length;
    const { name, quote, quoted, plain = "" } = found.groups ?? {};
    const value = quoted ?? plain.replace(/[ \t]#.*/, "").trim();
    if (name)
      values.set(name, quote === '"' ? value.replaceAll("\\n", "\n") : value);
  }
  return values;
}

/** A variable that the environment sets keeps its value. */
export function loadEnvFile(root: string, env: NodeJS.ProcessEnv): void {
  const bytes = readBytes(join(root, FILE), FILE);
  if (!bytes) return;
  for (const [name, value] of parseEnvFile(decodeText(bytes, FILE)))
    if (value) env[name] ||= value;
}
