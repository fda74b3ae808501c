/**
 * What takes no room, passes for a space, or leans on the letter before it: an
 * é of two characters would look the same as an é of one.
 */
const UNSEEN =
  /(?![ \n])(?:[\p{C}\p{Z}\p{DI}\u2800]|[\u0300-\u036f]|[\u1100-\u11ff])/gu;

/** Each UTF-16 unit as JSON escapes it. */
export function unicodeEscapes(text: string): string {
  return text.replace(
    /[^]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A value as JSON that means the same, and in which every character can be seen. */
export function visibleJson(value: unknown, indent?: number): string {
  return (JSON.stringify(value, null, indent) ?? "nothing").replace(
    UNSEEN,
    unicodeEscapes,
  );
}
