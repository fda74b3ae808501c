/** Characters and words on which programs that handle text tend to part ways. */
import type { Choices, Random } from "./random.ts";

const PUNCTUATION = [..."!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"];
const SPACES: Choices<string> = [
  " ",
  ...["  ", "\t", "\n", "\r\n", "\r", "\n\n", "\u00a0", "\u2003", "\u3000"],
];
const UNSEEN = [..."\0\v\u001b\u007f\u00ad\u200b\u200d\u200f\u2028\ufeff"];
const ACCENTS = "é É è ñ ü Ö ä å ç ø ß æ Œ ł đ þ İ ı ș ệ e\u0301 ǆ ﬁ";
const SCRIPTS = "я Ж щ ї λ Σ ς 中 字 あ カ 한 ع ש क ก Ａ ５ ٣ 𝒜";
const SYMBOLS = "€ £ © ™ ° ½ ² × – — … ’ “ ” « ¿ ♥ ∞ →";
const EMOJI = "😀 🦄 👍🏽 ❤️ 🇳🇴 👩‍🔬 1️⃣";

const WORDS =
  "a b I x the of and cat river Stone HELLO world fooBar XMLFile snake_case kebab-case it's U.S. v2 3rd 42 C++ R&D";
const FOREIGN_WORDS =
  "café Straße naïve Ångström İzmir Łódź crème año Việt привет Ελλάς 東京 こんにちは 서울 سلام שלום नमस्ते";
/** Names that mean something to JavaScript, or to a lenient parser. */
const LOADED_WORDS =
  "null undefined true false NaN constructor __proto__ toString length $& $1 %s";

export function space(random: Random): string {
  return random.pick(SPACES);
}

/** What a reader would take for one character, or for none. */
export function character(random: Random): string {
  return (
    random.pick([
      () => random.pick(PUNCTUATION),
      () => random.pick(PUNCTUATION),
      () => String.fromCharCode(random.between(0x20, 0x7e)),
      () => random.word("a b z A Z 0 1 9"),
      () => space(random),
      () => random.word(ACCENTS),
      () => random.word(random.pick([SCRIPTS, SYMBOLS, EMOJI])),
      () => (random.chance(0.5) ? random.pick(UNSEEN) : random.word(EMOJI)),
    ])() ?? ""
  );
}

export function word(random: Random): string {
  if (random.chance(0.75)) return random.word(WORDS);
  return random.word(random.chance(0.7) ? FOREIGN_WORDS : LOADED_WORDS);
}

export function plainWord(random: Random): string {
  return random.word("a b c x id foo bar name Item test");
}
