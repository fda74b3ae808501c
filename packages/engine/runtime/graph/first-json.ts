/** Each try may read to the end of the text. */
const MOST_TRIES = 100;

/** Where the bracket at `start` closes, if it does. */
function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  let isQuoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) at += character === "\\" ? 1 : 0;
    else if ("{[".includes(character)) depth++;
    else if ("}]".includes(character) && --depth === 0) return at + 1;
  }
  return undefined;
}

/** Undefined if the text is not JSON. */
export function parsedOrNot(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The text as JSON, or else the first object or array in it, or else the text. */
export function firstJson(text: string): unknown {
  const whole = parsedOrNot(text);
  if (whole !== undefined) return whole;
  const opening = /[{[]/g;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const start = opening.exec(text)?.index;
    if (start === undefined) break;
    const end = endOfBrackets(text, start);
    const found = end && parsedOrNot(text.slice(start, end));
    if (found) return found;
  }
  return text;
}
