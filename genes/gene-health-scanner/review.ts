import { readFileSync } from "node:fs";

export const LEVELS = ["error", "warning", "tip"] as const;

export interface Advice {
  level: (typeof LEVELS)[number];
  rule: string;
  message: string;
}

export interface Review {
  name: string;
  domain: string;
  cases: number;
  advice: Advice[];
}

type Fields = Record<string, unknown>;

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const COMMENTS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`, "g");
const LAST_COMMAS = new RegExp(String.raw`(${STRING})|,(?=\s*[\]}])`, "g");

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" ? { ...value } : {};
}

/** Like the workbench, it allows comments and trailing commas. Undefined if the file does not parse. */
export function readJson(path: string): Fields | undefined {
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    try {
      return fieldsOf(
        JSON.parse(text.replace(COMMENTS, "$1").replace(LAST_COMMAS, "$1")),
      );
    } catch {
      return undefined;
    }
  }
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function reviewPhenotype(phenotype: Fields): Advice[] {
  const advice: Advice[] = [];
  const missing = ["domain", "version", "inputSchema", "outputSchema"].filter(
    (key) => phenotype[key] === undefined,
  );
  if (missing.length > 0) {
    const message = `phenotype.json lacks ${missing.join(", ")}.`;
    advice.push({ level: "error", rule: "missing-keys", message });
  }
  if (!phenotype.description) {
    const message =
      "It has no description, which is what an assistant chooses a tool by.";
    advice.push({ level: "warning", rule: "no-description", message });
  }
  const output = fieldsOf(phenotype.outputSchema);
  const isLoose =
    output.type === "object"
      ? listOf(output.required).length === 0
      : Object.keys(output).length === 0;
  if (isLoose && !missing.includes("outputSchema")) {
    const message =
      "outputSchema requires nothing, so {} passes. List the fields under required.";
    advice.push({ level: "warning", rule: "loose-output", message });
  }
  const wide = listOf(fieldsOf(phenotype.fileSystem).read).filter((folder) =>
    /^(~|\/|\.\.|[a-z]:)[\\/]?$/i.test(String(folder)),
  );
  if (wide.length > 0) {
    const message = `It asks to read all of ${wide.join(", ")}. Name the folders that it needs.`;
    advice.push({ level: "warning", rule: "wide-access", message });
  }
  return advice;
}

function reviewCases(cases: Fields[]): Advice[] {
  if (cases.length === 0) {
    const message = "No case checks its answers. Add a testsuite.json.";
    return [{ level: "warning", rule: "no-cases", message }];
  }
  const advice: Advice[] = [];
  const idle = cases.filter(
    (one) =>
      !(
        "expectedOutput" in one ||
        "expectedSubset" in one ||
        one.expectedSchema ||
        one.expectedRefusal
      ),
  );
  if (idle.length > 0) {
    const message = `Cases that expect nothing: ${idle.length} of ${cases.length}. Give each an expectedOutput.`;
    advice.push({ level: "warning", rule: "idle-cases", message });
  }
  if (!cases.some((one) => one.expectedRefusal)) {
    const message = "No case tries bad input. Add one with expectedRefusal.";
    advice.push({ level: "tip", rule: "no-refusal-case", message });
  }
  return advice;
}

/** `files` are the names in the gene's folder, and `shared` the paths in arena/. */
export function reviewGene(
  dir: string,
  files: string[],
  shared: string[],
): Omit<Review, "name"> {
  const advice: Advice[] = [];
  const load = (path: string): Fields | undefined => {
    const fields = readJson(path);
    const message = `${path} is not valid JSON.`;
    if (!fields) advice.push({ level: "error", rule: "bad-json", message });
    return fields;
  };
  const phenotype = load(`${dir}/phenotype.json`);
  if (!phenotype) return { domain: "", cases: 0, advice };

  if (
    !files.some((file) =>
      /^index\.(ts|m?js)$|^SKILL\.md$|^gene(\.ir)?\.wasm$/.test(file),
    )
  ) {
    const message = "It has no index.ts, and no module.";
    advice.push({ level: "error", rule: "no-source", message });
  }
  const domain = typeof phenotype.domain === "string" ? phenotype.domain : "";
  const cases = [
    ...(files.includes("testsuite.json") ? [`${dir}/testsuite.json`] : []),
    ...shared.filter((path) => path === `arena/${domain}.json`),
  ].flatMap((path) => listOf(load(path)?.testCases).map(fieldsOf));
  advice.push(...reviewPhenotype(phenotype), ...reviewCases(cases));

  const reachesOut =
    listOf(fieldsOf(phenotype.network).allowedDomains).length > 0 ||
    listOf(fieldsOf(phenotype.fileSystem).read).length > 0;
  if (reachesOut && !files.includes("recordings")) {
    const message =
      "It reaches outside and shares no recordings, so a clone cannot test or rank it.";
    advice.push({ level: "tip", rule: "no-recordings", message });
  }
  return { domain, cases: cases.length, advice };
}
