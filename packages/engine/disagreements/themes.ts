/** The things that a plain `string` may turn out to be, well and badly formed. */
import { character, plainWord, space, word } from "./characters.ts";
import * as formats from "./formats.ts";
import type { Choices, Random } from "./random.ts";

export interface Theme {
  /** Words in a domain, a description or a property's name that suggest it. */
  cues: RegExp;
  make(random: Random): string;
}

function prose(random: Random): string {
  const gap = (): string =>
    random.chance(0.7)
      ? " "
      : random.pick([", ", ". ", "! ", " - ", " & ", "", space(random)]);
  return random
    .several(1, 5, (index) => (index > 0 ? gap() : "") + word(random))
    .join("");
}

function version(random: Random): string {
  const parts = random.chance(0.85) ? 3 : random.between(1, 4);
  const label = (): string =>
    random
      .several(1, 2, () => random.word("alpha beta rc a B 0 1 2 10 01 1a a-b"))
      .join(".");
  return [
    random.maybe(0.1, random.word("v V =")),
    random.several(parts, parts, () => random.word("0 0 1 1 2 9 10")).join("."),
    random.maybe(0.4, `-${label()}`),
    random.maybe(0.1, `+${label()}`),
  ].join("");
}

function range(random: Random): string {
  const bound = (): string =>
    random.maybe(0.8, random.word("^ ~ > >= < <= =")) +
    (random.chance(0.8) ? version(random) : random.word("* 1.x 0.0.x 1.2.*"));
  return random.several(1, 2, bound).join(random.pick([" ", " || ", " - "]));
}

function numeral(random: Random): string {
  const digits = random.chance(0.6)
    ? String(random.between(0, 10 ** random.between(1, 4)))
    : random.word(
        "0 007 .5 5. 1.005 2.50 1e3 1E-7 0x1F 0b11 1,000 1.234,5 1_000 1/2 9007199254740993 Infinity XIV",
      );
  return (
    random.maybe(0.25, random.word("- - + $")) +
    digits +
    random.maybe(
      0.25,
      random.pick(["%", "px", "ms", "h", " days", "kb", " MiB"]),
    )
  );
}

function moment(random: Random): string {
  const [day, clock] = [formats.date(random), formats.time(random)];
  return random.pick([
    day,
    day,
    `${day}T${clock}`,
    `${day} ${clock.slice(0, 5)}`,
    day.split("-").reverse().join(random.word("/ .")),
    day.replaceAll("-", ""),
    clock.slice(0, 8),
    formats.duration(random),
    random.word("2023-02-29 2025-04-31 2025-13-01 2025-1-2 2020-W53 24:00"),
    random.pick(["March 1, 2024", "1 Jan 99", "tomorrow", "*/5 0 * * 1"]),
  ]);
}

/** Fills each `…` of a template. */
function fill(template: string, make: () => string): string {
  return template.replaceAll("…", make);
}

const INLINES =
  "… … … *…* **…** _…_ ***…*** `…` ~~…~~ […](/…) ![…](…) […] <b>…</b> \\*… &amp; &copy; <https://example.com> …_…_ …\\";
const BLOCKS: Choices<string> = [
  "…",
  ...[
    "…\n…",
    "…  \n…",
    "# …",
    "## … ##",
    "#…",
    "…\n===",
    "---",
    "> …",
    "    …",
  ],
  ...["- …\n- …", "* …\n  * …", "1. …\n2. …", "3) …", "- [x] …", "\t…"],
  ...["```js\n…\n```", "| … |\n| - |\n| … |", "[a]: /…", "<div>\n…\n</div>"],
];

function markdown(random: Random): string {
  const inline = (): string =>
    fill(random.word(INLINES), () => plainWord(random));
  return random
    .several(1, 3, () => fill(random.pick(BLOCKS), inline))
    .join(random.pick(["\n", "\n\n", "\r\n"]));
}

function markup(random: Random, depth = 2): string {
  if (depth === 0) return word(random);
  const template = random.pick([
    "<p>…</p>",
    ...[
      '<a href="/a?b&c">…</a>',
      "<B id=a>…",
      "…<br/>…",
      "<!-- … -->",
      "…</i>",
    ],
    ...["&lt;…&#39;&nbsp;", "<![CDATA[…]]>", "<style>…</style>", "… < … & …"],
  ]);
  return fill(template, () => markup(random, random.between(0, depth - 1)));
}

function json(random: Random, depth = 2): string {
  if (depth === 0) return random.word('0 -1.5 1e2 true null "" "a" "\\u00e9"');
  const template = random.word(
    '… [] {} […] […,…] {"a":…} {"b":…,"a":…} {"a":…,"a":…} […,] {a:…}',
  );
  return fill(template, () => json(random, random.between(0, depth - 1)));
}

function table(random: Random): string {
  const separator = random.pick([",", ",", ";", "\t", ", "]);
  const columns = random.between(1, 3);
  const cell = (): string =>
    random.pick([word(random), "1", "", '"a,b"', '"a""b"', '"a\nb"']);
  const row = (): string =>
    random
      .several(columns, columns + Number(random.chance(0.1)), cell)
      .join(separator);
  const end = random.pick(["\n", "\r\n"]);
  return random.several(1, 3, row).join(end) + random.maybe(0.4, end);
}

function settings(random: Random): string {
  const [template = "", separator] =
    random.pick([
      ["…=#", "&"],
      ["…[]=#", "&"],
      ["…[…]=#", "&"],
      ["…: #", "\n"],
      ["…:\n  - #", "\n"],
      ["… = #", "\n"],
      ["…=#", "; "],
    ]) ?? [];
  const value = (): string => random.word("1 a no ~ 010 1.0 'a' a+b %20 % ");
  const entry = (): string =>
    fill(template, () => plainWord(random)).replace("#", value);
  return random.several(1, 3, entry).join(separator);
}

function path(random: Random): string {
  const step = (): string =>
    random.word("a src . .. a.txt a.tar.gz .hidden * ** *.ts {a,b} [a-c] ");
  return (
    random.maybe(0.4, random.word("/ ./ ~/ C:\\")) +
    random.several(1, 4, step).join(random.word("/ / / \\"))
  );
}

function identifier(random: Random): string {
  return random.pick([
    formats.email(random),
    formats.uuid(random),
    formats.ipv4(random) + random.maybe(0.3, "/24"),
    formats.ipv6(random),
    `#${formats.hex(random, random.pick([3, 4, 6, 8]))}`,
    random.pick(["rgb(0, 128, 255)", "hsl(120 50% 50%)", "+1 (202) 555-0100"]),
    btoa(plainWord(random)),
  ]);
}

function code(random: Random, depth = 2): string {
  if (depth === 0) return random.word("0 1 2 -3 0.1 x 'a'");
  const template = random.pick([
    "… + …",
    ...["…-…", "…*…", "… / …", "…^…", "… % …", "(…)", "f(…, …)", "{{…}}"],
    ...["let x = …;", "… // …", "… == …"],
  ]);
  return fill(template, () => code(random, random.between(0, depth - 1)));
}

export const THEMES: Choices<Theme> = [
  { cues: /text|title|slug|name|word|case|string|sentence/i, make: prose },
  {
    cues: /text|slug|char|unicode|escape|encod|width|length/i,
    make: (random) => random.several(0, 4, () => character(random)).join(""),
  },
  {
    cues: /text|trim|space|line|wrap|indent/i,
    make: (random) =>
      random
        .several(1, 4, () => random.pick([space(random), plainWord(random)]))
        .join(""),
  },
  { cues: /version|semver/i, make: version },
  { cues: /range|satisf|constraint/i, make: range },
  {
    cues: /ur[li]|link|href|host/i,
    make: (random) =>
      random.chance(0.7)
        ? formats.url(random)
        : random.maybe(0.6, random.word("example.com //example.com mailto:a")) +
          formats.reference(random),
  },
  { cues: /date|time|day|duration|cron/i, make: moment },
  { cues: /num|amount|price|size|bytes|decimal|duration/i, make: numeral },
  { cues: /markdown|\bmd\b/i, make: markdown },
  { cues: /html|xml|markup|entit/i, make: markup },
  { cues: /json/i, make: json },
  { cues: /[ct]sv|table/i, make: table },
  { cues: /query|ya?ml|toml|\bini\b|cookie|config/i, make: settings },
  { cues: /path|file|glob/i, make: path },
  { cues: /mail|uuid|\bip|colou?r|phone|base64|address/i, make: identifier },
  { cues: /code|expr|formula|math|template/i, make: code },
];
