/**
 * Styled text is data until it is written. Every string is escaped on the way
 * out, so nothing that a gene or a file holds can give the terminal orders.
 */
import { unicodeEscapes } from "@rotifer/engine/presentation";
import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Part of one line. */
export type Text = string | { style: Style; text: Text } | Text[];

function styled(style: Style): (text: Text) => Text {
  return (text) => ({ style, text });
}

export const bold = styled("bold");
export const dim = styled("dim");
export const red = styled("red");
export const green = styled("green");
export const yellow = styled("yellow");
export const cyan = styled("cyan");

/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** The escapes are JSON's, so a line of JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    if (character === "\t") return "    ";
    if (character === "\n") return "\\n";
    return unicodeEscapes(character);
  });
}

export function render(text: Text, hasColour = false): string {
  if (typeof text === "string") return printable(text);
  if (Array.isArray(text))
    return text.map((part) => render(part, hasColour)).join("");
  const inner = render(text.text, hasColour);
  return hasColour
    ? styleText(text.style, inner, { validateStream: false })
    : inner;
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}
