import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { addSuiteImport } from "./suite-import.ts";
import { addSuiteStart } from "./suite-start.ts";

export function addSuite(program: Command, cli: Invocation): void {
  const suite = program
    .command("suite")
    .description("import cases, or start a shared suite");
  for (const add of [addSuiteImport, addSuiteStart]) add(suite, cli);
}
