/** The licences of the npm packages that some bundled files belong to. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE = /^(licen[cs]e|copying|notice|third-?party-?notice(s|text))\b/i;
const RULE = "-".repeat(72);

const Manifest = z.object({
  name: z.string(),
  version: z.string().catch(""),
  license: z.string().catch("licence not stated"),
});

/** Texts to add to a package's own, by its name. */
type Supplement = (name: string) => string[];

function noticeOf(folder: string, supplement: Supplement): string[] {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return [];
  const text = new TextDecoder().decode(readFileSync(file));
  const { data } = Manifest.safeParse(JSON.parse(text));
  if (!data) return [];
  // A package may be a stranger's, and a link in it could lead to any file of the exporter's.
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
    .map(({ name }) => name)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8").trim());
  const heading = `${RULE}\n${data.name} ${data.version} (${data.license})\n${RULE}`;
  return [`${[heading, ...texts, ...supplement(data.name)].join("\n\n")}\n`];
}

/** Empty if none of the files is a package's. */
export function licencesOf(
  files: Iterable<string>,
  supplement: Supplement = () => [],
): string {
  const folders = new Set(
    [...files].flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []),
  );
  const notices = new Set(
    [...folders].flatMap((folder) => noticeOf(folder, supplement)),
  );
  return [...notices].sort().join("\n").replaceAll("\r", "");
}
