/** Which answers in a form approve. One that is not plainly a yes does not. */
import { isJsonObject, type JsonObject } from "../json.ts";

const NO =
  /^\s*(?:no|nope|not|n|false|deny|denied|reject(?:ed)?|declined?|cancel(?:l?ed)?|discard|abort|stop|skip|don['’]?t|do not)(?![a-z])/i;
const YES =
  /^\s*(?:y|yes|true|ok|okay|sure|go|go ahead|continue|proceed|allow|agreed?|approved?|accept(?:ed)?|confirm(?:ed)?|send|post|publish)(?: it| now)?[\s.!]*$/i;
/** In a choice, what follows is the form's own wording, and no reservation of the person's. */
const YES_CHOICE = /^\s*(?:yes|approved?|accept|confirm)(?![a-z])/i;

/** Those of an `enum`, or of a `oneOf` whose choices have titles. */
export function choicesIn(field: JsonObject): string[] {
  const listed: unknown[] = [field.enum ?? field.oneOf ?? field.anyOf].flat();
  return listed
    .map((one) => (isJsonObject(one) ? one.const : one))
    .filter((one) => typeof one === "string");
}

export function offersNo(field: JsonObject): boolean {
  return choicesIn(field).some((one) => NO.test(one));
}

/** The only choice beside a no is a yes, whatever its words. */
export function yesesIn(field: JsonObject): string[] {
  const others = choicesIn(field).filter((one) => !NO.test(one));
  return others.length === 1
    ? others
    : others.filter((one) => YES.test(one) || YES_CHOICE.test(one));
}

export function isYes(answer: unknown, field: JsonObject): boolean {
  if (typeof answer !== "string") return answer === true;
  return choicesIn(field).length > 0
    ? yesesIn(field).includes(answer)
    : YES.test(answer);
}
