/** Reads a SKILL.md as the assistants that use such files do. */
import { basename, dirname } from "node:path";
import { decodeText, readBytes } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";

export const SKILL_FILE = "SKILL.md";

const MOST_FRONT_MATTER_CHARACTERS = 65_536;
const RULE = /^---[ \t]*$/;
const KEY = /^([\w-]+)[ \t]*:(?:\s|$)/;

/** Whatever YAML makes of these, their authors meant text. */
const TEXT_KEYS = ["name", "description"];

export interface Skill {
  /** That of its folder, if it gives none. */
  name: string;
  description: string;
  /** As written: 1.10 stays 1.10. */
  version: string | undefined;
  /** All of it. Every scalar is a string. */
  frontMatter: JsonObject;
  /** The instructions, with LF line ends. */
  body: string;
}

type Yaml = typeof import("yaml");

function parseMap(yaml: Yaml, text: string): JsonObject | undefined {
  try {
    const value: unknown = yaml.parse(text, {
      schema: "failsafe",
      logLevel: "error",
    });
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Each top-level key with the lines under it, and the number of its first line. */
function entriesOf(lines: string[]): { line: number; text: string }[] {
  const entries: { line: number; text: string }[] = [];
  lines.forEach((text, index) => {
    const last = entries.at(-1);
    if (text.startsWith("#")) return;
    if (last && !KEY.test(text)) last.text += `\n${text}`;
    else if (text.trim()) entries.push({ line: index + 1, text });
  });
  return entries;
}

/**
 * `description: Tidy CSV. Use when: columns drift` is not YAML, and is common.
 * So where the whole does not parse, a key that does not is read as plain text.
 */
function parseFrontMatter(
  yaml: Yaml,
  file: string,
  lines: string[],
  linesBefore: number,
): JsonObject {
  const holdsText = (map: JsonObject): boolean =>
    TEXT_KEYS.every((key) => typeof (map[key] ?? "") === "string");
  const whole = parseMap(yaml, lines.join("\n"));
  if (whole && holdsText(whole)) return whole;

  return Object.fromEntries(
    entriesOf(lines).flatMap(({ line, text }) => {
      const parsed = parseMap(yaml, text);
      if (parsed && holdsText(parsed)) return Object.entries(parsed);
      const [start, key] =
        KEY.exec(text) ??
        fail(
          "bad-file",
          `in ${file}, the front matter has a line with no key`,
          {
            hint: "each of its lines looks like `name: tidy-csv`",
            location: { file, line: linesBefore + line, column: 1 },
          },
        );
      const words = text.slice(start.length).trim().split("\n");
      return [[key ?? "", words.map((part) => part.trim()).join(" ")]];
    }),
  );
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value.trim() || undefined : undefined;
}

/** `file` is its path as messages give it. `text` has no byte-order mark. */
export async function parseSkill(file: string, text: string): Promise<Skill> {
  const lines = text.split(/\r\n?|\n/);
  const first = lines.findIndex((line) => line.trim() !== "");
  let frontMatter: JsonObject = {};
  let end = -1;
  if (RULE.test(lines[first] ?? "")) {
    const location = { file, line: first + 1, column: 1 };
    end = lines.findIndex((line, index) => index > first && RULE.test(line));
    if (end < 0) {
      fail("bad-file", `in ${file}, the front matter never ends`, {
        hint: "close it with a line of three dashes",
        location,
      });
    }
    // YAML allows no tab in an indent, and editors put them there.
    const head = lines
      .slice(first + 1, end)
      .map((line) => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)));
    if (head.join("\n").length > MOST_FRONT_MATTER_CHARACTERS) {
      fail(
        "too-large",
        `in ${file}, the front matter is longer than the ${MOST_FRONT_MATTER_CHARACTERS} characters allowed`,
        { hint: "put the instructions after it", location },
      );
    }
    frontMatter = parseFrontMatter(await import("yaml"), file, head, first + 1);
  }
  const { name, description, version, metadata } = frontMatter;
  return {
    name: textOf(name) ?? basename(dirname(file)),
    description: textOf(description) ?? "",
    version:
      textOf(version) ?? textOf(isJsonObject(metadata) && metadata.version),
    frontMatter,
    body: lines
      .slice(end + 1)
      .join("\n")
      .replace(/^\s*\n/, "")
      .trimEnd(),
  };
}

/** `file` is what to call it in a message. */
export async function readSkill(
  absolute: string,
  file = absolute,
): Promise<Skill> {
  const bytes =
    readBytes(absolute, file) ??
    fail("not-found", `there is no file ${file}`, { hint: "check the path" });
  const skill = await parseSkill(file, decodeText(bytes, file));
  // A path from within the skill's own folder does not name that folder.
  return skill.name === "."
    ? { ...skill, name: basename(dirname(absolute)) }
    : skill;
}
