/**
 * Text for a `pattern`, made by walking its syntax tree. The pattern itself
 * never runs here, so it cannot hang the host. Lookarounds are passed over:
 * the sandbox's check of the schema weeds out what breaks them.
 */
import { RegExpParser, type AST } from "@eslint-community/regexpp";
import { LRUCache } from "lru-cache";
import { character } from "./characters.ts";
import type { Random } from "./random.ts";

const MOST_STEPS = 5000;
const TRIES_FOR_A_SET = 60;

const parsed = new LRUCache<string, { tree?: AST.Pattern }>({ max: 200 });

function parse(source: string): AST.Pattern | undefined {
  for (const unicode of [true, false]) {
    try {
      return new RegExpParser().parsePattern(source, 0, source.length, {
        unicode,
      });
    } catch {
      // As in validation, a pattern may parse only the older way.
    }
  }
  return undefined;
}

type OneCharacter =
  AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass;

const matchers = new WeakMap<OneCharacter, RegExp>();

/** A class matches one character, so it has nothing to backtrack over. */
function matcherOf(node: OneCharacter): RegExp {
  let matcher = matchers.get(node);
  if (matcher) return matcher;
  try {
    matcher = new RegExp(`^${node.raw}$`, "u");
  } catch {
    matcher = new RegExp(`^${node.raw}$`);
  }
  matchers.set(node, matcher);
  return matcher;
}

function memberOf(random: Random, node: OneCharacter): string {
  if (node.type === "CharacterClass" && !node.negate) {
    const member = random.pick<AST.CharacterClassElement>(node.elements);
    if (member?.type === "Character") return String.fromCodePoint(member.value);
    if (member?.type === "CharacterClassRange")
      return String.fromCodePoint(
        random.between(member.min.value, member.max.value),
      );
  }
  if (node.raw === "\\d") return String(random.between(0, 9));
  for (let tries = 0; tries < TRIES_FOR_A_SET; tries++) {
    const [candidate = ""] = character(random);
    if (matcherOf(node).test(candidate)) return candidate;
  }
  return "a";
}

/** `stretch` is how often an open-ended repeat may go beyond its least. */
export function textFor(random: Random, source: string, stretch = 4): string {
  if (!parsed.has(source)) parsed.set(source, { tree: parse(source) });
  const captured = new Map<AST.Node, string>();
  let steps = 0;

  const anyOf = ({
    alternatives,
  }: {
    alternatives: AST.Alternative[];
  }): string => random.pick(alternatives)?.elements.map(write).join("") ?? "";

  function write(node: AST.Element): string {
    if (steps++ > MOST_STEPS) return "";
    switch (node.type) {
      case "Character":
        return String.fromCodePoint(node.value);
      case "Assertion":
        return "";
      case "Group":
        return anyOf(node);
      case "CapturingGroup": {
        const text = anyOf(node).slice(0, MOST_STEPS);
        captured.set(node, text);
        return text;
      }
      case "Backreference": {
        const texts = [node.resolved].flat().map((one) => captured.get(one));
        steps += texts.join("").length;
        return texts.join("");
      }
      case "Quantifier": {
        const least = Math.min(node.min, MOST_STEPS);
        const most = Math.min(node.max, least + stretch, MOST_STEPS);
        return random.several(least, most, () => write(node.element)).join("");
      }
      default:
        return memberOf(random, node);
    }
  }

  const tree = parsed.get(source)?.tree;
  return tree ? anyOf(tree) : "";
}
