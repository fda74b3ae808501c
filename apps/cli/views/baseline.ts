import type { Checked, DomainCheck } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { Invocation } from "../invocation.ts";
import { bold, dim, green, red, yellow, type Text } from "../terminal/text.ts";

const LOSSES_LISTED = 10;

function describeLosses({ lost }: DomainCheck): Text[] {
  const more = lost.length - LOSSES_LISTED;
  return [
    ...lost
      .slice(0, LOSSES_LISTED)
      .map(({ name, why, message, location }): Text => [
        `    ${why} `,
        bold(name),
        `: ${message}`,
        dim(location ? `  ${location.file}:${location.line}` : ""),
      ]),
    ...(more > 0 ? [`    and ${more} more; --json lists them all`] : []),
  ];
}

function describeCheck(check: DomainCheck, isUpdate: boolean): Text[] {
  const { domain, champion, formerChampion, kept, gained, lost, fault } = check;
  const line = (verdict: Text, text: string): Text => [
    `  ${domain}: `,
    verdict,
    `, ${text}`,
  ];
  if (formerChampion === null) {
    const passes = `${champion} passes ${countOf(gained, "case")}`;
    if (fault) return [line(dim("not guarded"), `since ${fault}`)];
    return isUpdate
      ? [line(green("added"), passes)]
      : [line(yellow("not guarded"), `${passes}; --update-baseline adds them`)];
  }
  const loss = isUpdate ? yellow("given up") : red("lost");
  if (fault) return [line(loss, `since ${fault}`)];
  const who =
    champion === formerChampion
      ? champion
      : `${champion} (in place of ${formerChampion})`;
  const beyond = isUpdate ? "added" : "that --update-baseline would add";
  const text =
    `${who} passes ${kept} of ${countOf(kept + lost.length, "case")}` +
    (gained > 0 ? `, and ${gained} more ${beyond}` : "");
  return [
    line(lost.length > 0 ? loss : green("kept"), text),
    ...describeLosses(check),
  ];
}

export function showBaseline(
  cli: Invocation,
  { path, written, domains, error }: Checked["baseline"],
  isUpdate: boolean,
): void {
  cli.stdout.print([
    "",
    bold(`Against ${path}`),
    ...domains.flatMap((check) => describeCheck(check, isUpdate)),
  ]);
  if (isUpdate) {
    cli.stdout.print([
      written ? `Wrote ${path}. Commit it.` : `${path} is up to date.`,
    ]);
  }
  if (!error) return;
  cli.stderr.print([""]);
  cli.complain(error);
}
