const GENE_NAME = /^[a-z0-9]([a-z0-9._-]*[a-z0-9])?$/;
const DOMAIN = /^[a-z0-9][a-z0-9_-]*(\.[a-z0-9][a-z0-9_-]*)*$/;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;
const MOST_CHARACTERS = 100;

/** Both kinds of name become names of files, on every system. */
function fileNameProblem(name: string): string | undefined {
  if (name.length > MOST_CHARACTERS) {
    return `may have at most ${MOST_CHARACTERS} characters`;
  }
  return RESERVED_ON_WINDOWS.test(name) ? "is reserved on Windows" : undefined;
}

/** What is wrong with a gene's name, as the rest of a sentence about it. */
export function geneNameProblem(name: string): string | undefined {
  if (GENE_NAME.test(name) && !name.includes(".."))
    return fileNameProblem(name);
  return "must be lower-case Latin letters and digits, with - _ or . between them";
}

/** A gene's name for a function or a skill: `totalPrice` gives `total-price`. */
export function geneNameFor(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
  return words.match(/[a-z\d]+/g)?.join("-") ?? "my-gene";
}

/** What is wrong with a domain, as the rest of a sentence about it. */
export function domainProblem(domain: string): string | undefined {
  if (DOMAIN.test(domain)) return fileNameProblem(domain);
  return "must be lower-case words joined by dots, such as text.slug";
}

/** Parts `<file or package>#<export>`. A path may have a # of its own. */
export function splitSource(from: string): { module: string; name?: string } {
  const [, module = from, name] = /^(.+)#([^#/\\.]+)$/s.exec(from) ?? [];
  return { module, name };
}
