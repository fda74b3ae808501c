import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { addArenaDiff } from "./arena-diff.ts";
import { addArenaExport } from "./arena-export.ts";
import { addArenaList } from "./arena-list.ts";
import { addArenaRun } from "./arena-run.ts";
import { addArenaSubmit } from "./arena-submit.ts";
import { addArenaWatch } from "./arena-watch.ts";

export function addArena(program: Command, cli: Invocation): void {
  const arena = program
    .command("arena")
    .description("rank the rivals of each domain");
  for (const add of [
    addArenaRun,
    addArenaSubmit,
    addArenaList,
    addArenaWatch,
    addArenaDiff,
    addArenaExport,
  ])
    add(arena, cli);
}
