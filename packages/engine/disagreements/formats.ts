/**
 * The `format` keyword. Validation ignores it, yet whoever wrote "date" means
 * dates, so a search keeps to the formats that it knows.
 */
import { z } from "zod";
import { plainWord } from "./characters.ts";
import type { Random } from "./random.ts";

interface Format {
  make(random: Random): string;
  schema: z.ZodType;
}

const twoDigits = (value: number): string => String(value).padStart(2, "0");

export function hex(random: Random, length: number): string {
  return random
    .several(length, length, () => random.between(0, 15).toString(16))
    .join("");
}

/** Often at the end of a month or a year, or where clocks change. */
export function date(random: Random): string {
  if (random.chance(0.15))
    return random.word("2024-02-29 2000-02-29 1970-01-01 0099-12-31");
  const year = random.word("1900 1969 1999 2000 2021 2024 2025 2038 2100");
  const day = random.chance(0.5)
    ? random.word("01-01 01-31 02-28 03-01 03-30 03-31 10-26 11-30 12-31")
    : `${twoDigits(random.between(1, 12))}-${twoDigits(random.between(1, 28))}`;
  return `${year}-${day}`;
}

export function time(random: Random): string {
  const clock = random.chance(0.5)
    ? random.word("00:00:00 12:00:00 23:59:59 02:30:00")
    : [23, 59, 59].map((most) => twoDigits(random.between(0, most))).join(":");
  const fraction = random.maybe(0.3, random.word(".5 .000 .999 .123456"));
  return clock + fraction + random.word("Z Z +00:00 +05:30 -08:00 +14:00");
}

export function duration(random: Random): string {
  const amount = random.word("0 1 2 30 90");
  return random
    .word("P#D P#W P#M P#Y PT#H PT#M PT#S P1DT#H")
    .replace("#", amount);
}

function hostname(random: Random): string {
  return random.word(
    "example.com www.example.org a.b.example.net EXAMPLE.com a-b.example xn--caf-dma.example",
  );
}

export function email(random: Random): string {
  const name = random.word("a info first.last a+tag A_B o'x 1");
  return `${name}@${random.word("example.com mail.example.org EXAMPLE.net")}`;
}

export function reference(random: Random): string {
  const steps = random.several(0, 3, () =>
    random.chance(0.6)
      ? `/${plainWord(random)}`
      : random.word("/ /. /.. /a%20b /%2F /%C3%A9 /index.html /~a /a;b"),
  );
  return (
    steps.join("") +
    random.maybe(0.4, random.word("? ?a=1 ?b=2&a=1 ?a=1&a=2 ?q=a+b ?a= ?a")) +
    random.maybe(0.2, random.word("# #top #/a?b"))
  );
}

export function url(random: Random): string {
  return [
    random.word("https https http ftp HTTP ws"),
    "://",
    random.maybe(0.1, random.word("user@ user:word@")),
    hostname(random),
    random.maybe(0.2, random.word(":80 :443 :8080")),
    reference(random),
  ].join("");
}

export function uuid(random: Random): string {
  const text = `${hex(random, 8)}-${hex(random, 4)}-${random.word("1 4 7")}${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 12)}`;
  return random.chance(0.2) ? text.toUpperCase() : text;
}

export function ipv4(random: Random): string {
  return `${random.word("192.0.2 198.51.100 203.0.113")}.${random.word("0 1 10 99 255")}`;
}

export function ipv6(random: Random): string {
  return random.word(
    `:: 2001:db8:: 2001:DB8::${hex(random, 2)} 2001:0db8:0:0:1:0:0:1 ::ffff:${ipv4(random)}`,
  );
}

const URL_FORMAT = { make: url, schema: z.url().regex(/^[!-~]+$/) };
const REFERENCE = { make: reference, schema: z.string().regex(/^[!-~]*$/) };
const EMAIL = { make: email, schema: z.email() };
const HOSTNAME = { make: hostname, schema: z.hostname() };

const FORMATS = new Map<unknown, Format>(
  Object.entries({
    date: { make: date, schema: z.iso.date() },
    time: {
      make: time,
      schema: z
        .string()
        .transform((text) => `2000-01-01T${text}`)
        .pipe(z.iso.datetime({ offset: true })),
    },
    "date-time": {
      make: (random: Random) => `${date(random)}T${time(random)}`,
      schema: z.iso.datetime({ offset: true }),
    },
    duration: { make: duration, schema: z.iso.duration() },
    email: EMAIL,
    "idn-email": EMAIL,
    hostname: HOSTNAME,
    "idn-hostname": HOSTNAME,
    uri: URL_FORMAT,
    url: URL_FORMAT,
    iri: { make: url, schema: z.url() },
    "uri-reference": REFERENCE,
    "iri-reference": REFERENCE,
    uuid: { make: uuid, schema: z.guid() },
    ipv4: { make: ipv4, schema: z.ipv4() },
    ipv6: { make: ipv6, schema: z.ipv6() },
    "json-pointer": {
      make: (random: Random) =>
        random.several(0, 3, () => random.word("/a /0 /- / /~0 /~1")).join(""),
      schema: z.string().regex(/^(\/([^~/]|~[01])*)*$/),
    },
    byte: {
      make: (random: Random) => btoa(hex(random, random.between(0, 7))),
      schema: z.base64(),
    },
  }),
);

export function makeFormat(
  random: Random,
  format: unknown,
): string | undefined {
  return FORMATS.get(format)?.make(random);
}

export function fitsFormat(format: unknown, text: string): boolean {
  return FORMATS.get(format)?.schema.safeParse(text).success ?? true;
}
