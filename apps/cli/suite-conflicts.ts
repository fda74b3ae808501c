/** Shows the inputs for which cases expect different things, and has them settled. */
import type { Conflict, Settlements } from "@rotifer/engine";
import {
  describeExpectation,
  previewJson,
  shorten,
} from "@rotifer/engine/presentation";
import type { Invocation } from "./invocation.ts";
import { askLine, hasTerminal } from "./terminal/prompts.ts";
import { bold, dim, yellow, type Text } from "./terminal/text.ts";

const MOST_SHOWN = 20;
const VALUE_LENGTH = 400;

function describeConflict({ input, choices }: Conflict): Text[] {
  return [
    [yellow("Conflict"), " for ", bold(previewJson(input, VALUE_LENGTH))],
    ...choices.map((choice, index) => [
      `  ${index + 1}. ${describeExpectation(choice.case, VALUE_LENGTH)}`,
      dim(`  ${shorten(choice.from.join(", "), 80)}`),
    ]),
  ];
}

export function describeConflicts(conflicts: Conflict[]): Text[] {
  const more = conflicts.length - MOST_SHOWN;
  return [
    ...conflicts.slice(0, MOST_SHOWN).flatMap(describeConflict),
    ...(more > 0
      ? [`… and ${more} more; --dry-run --json lists them all.`]
      : []),
  ];
}

async function askAbout(
  cli: Invocation,
  conflict: Conflict,
): Promise<number | null> {
  const { length } = conflict.choices;
  cli.stderr.print(describeConflict(conflict));
  for (;;) {
    const answer = (
      await askLine(`Which is right? [1-${length}, or s to skip] `, cli.signal)
    ).trim();
    if (/^s(kip)?$/i.test(answer)) return null;
    if (/^[1-9]\d*$/.test(answer) && Number(answer) <= length)
      return Number(answer) - 1;
  }
}

/**
 * Settles by `rule`, and asks about what that leaves. With nobody to ask, it
 * shows those, and `flags`, for the operation to refuse.
 */
export async function settle(
  cli: Invocation,
  conflicts: Conflict[],
  rule: (conflict: Conflict) => number | null | undefined,
  flags: string,
): Promise<Settlements> {
  const settlements: Settlements = {};
  const open: Conflict[] = [];
  for (const conflict of conflicts) {
    let choice = rule(conflict);
    if (choice === undefined && hasTerminal() && !cli.json)
      choice = await askAbout(cli, conflict);
    if (choice === undefined) open.push(conflict);
    else settlements[conflict.id] = choice;
  }
  if (open.length > 0 && !cli.json)
    cli.stderr.print([
      ...describeConflicts(open),
      `Settle them at a terminal, in the window, or with ${flags}.`,
    ]);
  return settlements;
}
