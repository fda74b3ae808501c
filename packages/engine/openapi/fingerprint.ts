import { objectOf, sortedJson, type JsonObject } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";

/** Of a gene as it was imported, so that edits can be told. A checkout's line ends are no edit. */
export function fingerprintOf(
  phenotype: JsonObject,
  code: Record<string, string>,
): string {
  const api = { ...objectOf(phenotype.api), fingerprint: undefined };
  const files = Object.entries(code).map(([path, text]) => [
    path,
    text.replaceAll("\r\n", "\n"),
  ]);
  const whole = [{ ...phenotype, api }, Object.fromEntries(files)];
  return sha256(sortedJson(whole)).slice(0, 32);
}
