/** What to say to someone who guessed at a command, or knows Rotifer's. */

const NEW = "`rotifer new <gene>` makes a gene, and `rotifer init` a project";
const REMOVE =
  "delete a gene's folder to remove it; `rotifer uninstall <gene>` removes an installed one";
const RANK = "`rotifer arena run` measures and ranks the genes";
const WHAT_TO_SERVE =
  "name what to serve after --genes, --champions or --agents";
const INPUT = `give the input as one quoted argument, as in --input '{"name":"Ada"}', or with --input-file`;

/** By the words after `rotifer`. */
const GUESSES = new Map(
  Object.entries({
    create: NEW,
    make: NEW,
    gene: "the commands for genes stand alone, as in `rotifer new`, `rotifer list` and `rotifer run`",
    genes: "`rotifer list` lists the genes",
    build: "`rotifer compile` compiles genes; running one does so too",
    rm: REMOVE,
    remove: REMOVE,
    delete: REMOVE,
    rename:
      "rename a gene in the window (`rotifer ui`), where its runs, grant and agents follow it",
    rank: RANK,
    bench: RANK,
    import:
      "`rotifer wrap` imports a function, `rotifer api import` an API, and `rotifer suite import` cases",
    serve: "`rotifer mcp` serves an assistant, and `rotifer ui` a browser",
    start: "`rotifer ui` opens the window",
    logs: "`rotifer activity` shows past runs and their logs",
    version: "`rotifer --version` prints the version",
    update: "`rotifer outdated` checks the installed genes for later versions",
    "test --all": "`rotifer test` with no name tests every gene",
    "agent new": "`rotifer agent create` makes an agent",
  }),
);

/** Rotifer's own commands and flags that are not here. */
const LEFT_OUT = new Map(
  Object.entries({
    genome:
      "to hand an agent on, commit its file in agents/, or make a server of it with `rotifer export`",
    "api-key":
      "`rotifer login` signs in, and `rotifer registry token` makes tokens for a team's registry",
    config:
      "a project's settings are in rotifer.json; see also `rotifer registry` and `rotifer telemetry`",
    network: "genes are shared through a registry; see `rotifer registry`",
    "self-update": "install the later version as you installed this one",
    "arena audit":
      "every score comes from running; `rotifer arena run --check` compares them with a baseline",
    "arena watch --cloud":
      "`rotifer arena list --cloud` shows the registry's rankings",
    "vg --publish": "`rotifer publish` scans the gene that it sends",
  }),
);

/** For a command that was given more arguments than it takes. */
const EXCESS = new Map(
  Object.entries({
    run: INPUT,
    "agent run": INPUT,
    "agent create": "name its genes after --genes, in order",
    export: WHAT_TO_SERVE,
    offer: WHAT_TO_SERVE,
  }),
);

export interface Advice {
  message: string;
  hint: string;
}

/**
 * Improves on commander's complaint, if there is something better to say.
 * `path` has the words after `rotifer` that commander did understand.
 */
export function adviseOnUsage(
  path: string[],
  code: string,
  message: string,
): Advice | undefined {
  if (code === "commander.excessArguments") {
    const hint = EXCESS.get(path.join(" "));
    return hint === undefined ? undefined : { message, hint };
  }
  const [complaint, word] =
    /^unknown (?:command|option) '(.*?)'/.exec(message) ?? [];
  if (!complaint) return undefined;
  const typed = [...path, word].join(" ");
  const instead = LEFT_OUT.get(typed);
  if (instead) {
    return {
      message: `the workbench does not have Rotifer's \`${typed}\``,
      hint: instead,
    };
  }
  const hint = GUESSES.get(typed);
  return hint === undefined ? undefined : { message: complaint, hint };
}
