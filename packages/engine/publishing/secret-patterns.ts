/** Finds what looks like a key or a password, whoever it belongs to. */

export interface Match {
  index: number;
  /** Such as "a GitHub token". */
  what: string;
}

const RULE_PREFIX = "@secretlint/secretlint-rule-";

/** It obeys comments that switch the scan off, which whoever writes a gene could add. */
const COMMENT_FILTER = `${RULE_PREFIX}filter-comments`;

const RULE_NAMES: Readonly<Record<string, string>> = {
  anthropic: "an Anthropic key",
  aws: "an AWS key",
  basicauth: "a password in a URL",
  "database-connection-string": "a database's password",
  github: "a GitHub token",
  npm: "an npm token",
  openai: "an OpenAI key",
  privatekey: "a private key",
  slack: "a Slack token",
};

/** Common kinds that secretlint's rules leave out, or know only in their newest form. */
const MORE_KINDS: readonly (readonly [what: string, pattern: RegExp])[] = [
  ["an AWS key", /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ["a Google API key", /\bAIza[\w-]{35}(?![\w-])/g],
  ["a GitLab token", /\bglpat-[\w-]{20}/g],
  ["a registry's token", /\brot_[\w-]{43}(?![\w-])/g],
  ["a Stripe key", /\b[rs]k_live_[A-Za-z\d]{16}/g],
  ["an API key", /\bsk-(?:[a-z\d]{2,8}-){0,2}(?=\w{0,31}\d)\w{32}/g],
  [
    "a private key",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\[rn]){1,40}[A-Za-z\d+/]{32}/g,
  ],
];

/** A long value in quotes, after a name that says what it is. */
const ASSIGNED =
  /(?:api[_-]?key|secret(?:[_-]?(?:access[_-]?)?key)?|token|passw(?:or)?d|authorization)["']?\s{0,4}[:=]\s{0,4}["'`](?:Bearer )?([\w+/=.-]{20,500})["'`]/gi;

/** Words, however long, switch between letters and digits less often than a key does. */
function looksRandom(value: string): boolean {
  const switches = value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  return switches >= 3 && new Set(value).size >= 10;
}

export async function findPatterns(text: string): Promise<Match[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  const { messages } = await lintSource({
    source: { content: text, filePath: "gene", contentType: "text" },
    options: {
      noPhysicFilePath: true,
      config: {
        rules: rules
          .filter(({ meta }) => meta.id !== COMMENT_FILTER)
          .map((rule) => ({ id: rule.meta.id, rule })),
      },
    },
  });
  return [
    ...messages.map(({ ruleId, range: [index] }) => {
      const kind = ruleId.replace(RULE_PREFIX, "");
      return { index, what: RULE_NAMES[kind] ?? `a secret (${kind})` };
    }),
    ...MORE_KINDS.flatMap(([what, pattern]) =>
      [...text.matchAll(pattern)].map(({ index }) => ({ index, what })),
    ),
    ...[...text.matchAll(ASSIGNED)]
      .filter(([, value = ""]) => looksRandom(value))
      .map(({ index }) => ({ index, what: "a key or a password" })),
  ];
}
