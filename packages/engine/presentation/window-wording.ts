/**
 * Hints are written for the terminal. Whoever has only the window may have no
 * `rotifer` on their PATH, so there a control takes the command's place.
 */
export const WINDOW_WORDING: readonly (readonly [RegExp, string])[] = [
  // Projects and genes
  [
    /run `rotifer init` to make a project there, or name one with --project/,
    "open a folder that has one, or choose New project",
  ],
  [
    /run `rotifer add \S+` or `npm install (\S+)` in the project/,
    "add $1 with the button above the gene's code, or with npm",
  ],
  [/pass --(?:fuel|memory|timeout),? or set/, "set"],
  [/; `rotifer agent check` shows the schema/, ""],
  [/see `rotifer arena run (\S+)`/, "see $1 in the Arena"],
  [
    /make it with `rotifer suite start \S+`/,
    "choose Start a shared suite in the Arena",
  ],
  // Permissions
  [
    /run `rotifer grant (\S+)`, or choose Allow in the window/,
    "open $1, and choose Allow",
  ],
  [/then run `rotifer grant \S+`/, "then allow it"],
  [
    /run `rotifer trust`, or choose Trust in the window/,
    "choose Trust, in Connect under Permissions",
  ],
  [/run `rotifer secret set (\S+)`/, "store $1 in Connect, under Permissions"],
  [
    /remove it with `rotifer secret`/,
    "remove it in Connect, under Permissions",
  ],
  [
    /with `rotifer record (\S+)`, or with Record in the window/,
    "with Record, in the tests of $1",
  ],
  [
    /`rotifer record \S+` records what/,
    "Record, in its Tests panel, keeps what",
  ],
  [/as --server or in the window/, "as the document's Server"],
  // Models
  [
    /with `rotifer agent model(?: --url <address> --model <name>)?`/,
    "with “Set the model” in the palette",
  ],
  [
    /what `rotifer agent model` shows/,
    "its address under “Set the model” in the palette",
  ],
  // The registry
  [/run `rotifer login`/, "choose Sign in, in the top bar"],
  [/see `rotifer test \S+`/, "see its Tests panel"],
  [/see `rotifer vg \S+`/, "see its Safety tab"],
  [/use --skip-security/, "you can publish in spite of it"],
  [/with `rotifer republish \S+`/, "from its Versions, in Registry"],
  [/with `rotifer fork \S+`/, "with Fork to edit"],
  [/`rotifer fork \S+` makes it/, "Fork to edit makes it"],
  [/ again with --force/, " again"],
  [/run `rotifer suite pull \S+`/, "choose Pull suite"],
  [/with `rotifer suite pull \S+`/, "with Pull suite"],
  [/with `rotifer suite push \S+`/, "with Push suite"],
  [/remove them there with --prune/, "tick the box to remove them there"],
];

export function inWindowWords(hint: string): string {
  return WINDOW_WORDING.reduce(
    (text, [command, control]) => text.replace(command, control),
    hint,
  );
}
