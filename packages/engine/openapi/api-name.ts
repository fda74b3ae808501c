import { isIP } from "node:net";
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import { textOf } from "./document-values.ts";

const FILLER =
  /^(the|apis?|rest(ful)?|http|web|www|open-?api|swagger|spec(ification)?|reference|docs?|documentation|public|official|v?\d+)$/;
const MOST_WORDS = 3;

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "");
  return (plain.toLowerCase().match(/[a-z\d]+/g) ?? []).filter(
    (word) => !FILLER.test(word),
  );
}

/** A short title, else the server's host: "GitHub v3 REST API" and api.github.com both give "github". */
export function apiNameOf(root: JsonObject): string {
  const title = wordsOf(textOf(objectOf(root.info).title));
  const url = textOf(objectOf(listOf(root.servers)[0]).url);
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  const site = isIP(host) ? [] : wordsOf(host.replace(/(^|\.)[^.]*$/, ""));
  const isShort = title.length > 0 && title.length <= MOST_WORDS;
  const isSiteName = site.length === 1 && site[0] === title[0];
  const words = (isShort && !isSiteName) || !site[0] ? title : site.slice(0, 1);
  const name = words.slice(0, MOST_WORDS).join("-").slice(0, 30);
  return name.replace(/^(?=\d)/, "api-").replace(/-$/, "") || "api";
}

/** Such as GITHUB_TOKEN. */
export function variableFor(api: string, ...more: string[]): string {
  const words = [api, ...more].join(" ").replace(/([a-z\d])([A-Z])/g, "$1 $2");
  return (words.toUpperCase().match(/[A-Z\d]+/g) ?? []).join("_").slice(0, 100);
}
