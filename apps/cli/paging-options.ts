/** The options of the commands that list genes page by page. */
import type { InputOf } from "@rotifer/engine";
import { ORIGINS, type Origin } from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { positiveInteger } from "./option-values.ts";

export interface PageOptions {
  domain?: string;
  from?: Origin;
  page?: number;
  perPage?: number;
}

export function withPaging(command: Command): Command {
  return command
    .addOption(
      new Option("--from <place>", "only genes from there").choices(ORIGINS),
    )
    .option("--page <n>", "which page (default: 1)", positiveInteger)
    .option("--per-page <n>", "up to 100 (default: 20)", positiveInteger);
}

export function pagingOf({
  from,
  page,
  perPage,
}: PageOptions): InputOf<"gene.rankings"> {
  return { origin: from, page, per_page: perPage };
}
