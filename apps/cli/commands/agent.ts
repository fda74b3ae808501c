import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { addAgentCheck } from "./agent-check.ts";
import { addAgentCreate } from "./agent-create.ts";
import { addAgentImport } from "./agent-import.ts";
import { addAgentList } from "./agent-list.ts";
import { addAgentModel } from "./agent-model.ts";
import { addAgentRun } from "./agent-run.ts";

const COMMANDS = [
  addAgentCreate,
  addAgentImport,
  addAgentRun,
  addAgentList,
  addAgentCheck,
  addAgentModel,
];

export function addAgent(program: Command, cli: Invocation): void {
  const agent = program
    .command("agent")
    .description("compose genes into agents, and run them");
  for (const add of COMMANDS) add(agent, cli);
}
