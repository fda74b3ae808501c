import { browse } from "../apis/browsing.ts";
import { askForDocument } from "../apis/document-dialog.tsx";
import type { Command } from "../frame/command.ts";
import { RUN_KEYS } from "../genes/commands.tsx";
import { saveFiles } from "../genes/running.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import {
  deleteAgent,
  restoreAgent,
  shownDocument,
  shownEntry,
} from "./agent-actions.ts";
import { askForNewAgent, RenameAgentDialog } from "./agent-dialogs.tsx";
import type { AgentDocument } from "./agent-document.ts";
import { selectedNodes, tidyUp } from "./canvas/actions.ts";
import { askForModel } from "./model-dialog.tsx";
import { offerAgent } from "./offer-button.tsx";
import { runAgent } from "./running.ts";
import { askForWorkflows } from "./workflow-dialog.tsx";

function commandsOf(session: Session, document: AgentDocument): Command[] {
  const { name } = document;
  const node = selectedNodes(document).at(-1);
  return [
    {
      id: "agent.run",
      title: `Run ${name}`,
      keys: RUN_KEYS,
      run: () => runAgent(session, document),
    },
    {
      id: "agent.runToNode",
      title: `Run to ${node?.id ?? "the end"}`,
      keys: "Mod+Shift+Enter",
      run: () => runAgent(session, document, node?.id),
    },
    {
      id: "agent.addNode",
      title: "Add a node…",
      run: () => document.cue("palette"),
    },
    { id: "api.browse", title: "Add an API operation…", run: () => browse() },
    {
      id: "api.add",
      title: "Add an OpenAPI document…",
      run: () => askForDocument(),
    },
    {
      id: "agent.offer",
      title: `Offer ${name} as a tool`,
      run: () => offerAgent(session, document),
    },
    { id: "agent.tidy", title: "Tidy the graph", run: () => tidyUp(document) },
    {
      id: "agent.rename",
      title: `Rename ${name}…`,
      run: () => showDialog(<RenameAgentDialog agent={name} />),
    },
    {
      id: "agent.delete",
      title: `Delete ${name}`,
      run: () => deleteAgent(session, name),
    },
  ];
}

export function agentCommands(session: Session): Command[] {
  const isShown = session.view.get().screen === "agents";
  const document = isShown ? shownDocument(session) : undefined;
  const save = async (): Promise<void> => {
    const { failure, path } = shownEntry(session) ?? {};
    if (failure && path) await saveFiles(session, path);
    await document?.save();
  };
  return [
    ...(document ? commandsOf(session, document) : []),
    ...(isShown
      ? [{ id: "file.save", title: "Save", keys: "Mod+S", run: save }]
      : []),
    {
      id: "agent.new",
      title: "New agent…",
      keys: isShown ? "Mod+Alt+N" : undefined,
      run: () => askForNewAgent(session),
    },
    {
      id: "workflow.import",
      title: "Import workflows…",
      run: () => askForWorkflows(session),
    },
    {
      id: "model.set",
      title: "Set the model that agents ask…",
      run: () => askForModel(session),
    },
    ...session.agents.deleted.slice(-1).map((deleted) => ({
      id: "agent.restore",
      title: `Undo deleting ${deleted.name}`,
      run: () => restoreAgent(session, deleted),
    })),
  ];
}
