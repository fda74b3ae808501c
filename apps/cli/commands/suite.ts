import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { addSuiteImport } from "./suite-import.ts";
import { addSuiteStart } from "./suite-start.ts";
import { addSuiteSync } from "./suite-sync.ts";

export function addSuite(program: Command, cli: Invocation): void {
  const suite = program
    .command("suite")
    .description("import cases, and start, push or pull a shared suite");
  for (const add of [addSuiteImport, addSuiteStart, addSuiteSync])
    add(suite, cli);
}
