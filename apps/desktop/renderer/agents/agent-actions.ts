/** Making, renaming and deleting agents. Unsaved edits go where the agent goes. */
import type { AgentGraph } from "@rotifer/engine";
import { formatJson } from "../editor/json-text.ts";
import { perform } from "../frame/command.ts";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { dismissToast, showToast } from "../state/toasts.ts";
import type { AgentDocument } from "./agent-document.ts";
import type { AgentEntry, DeletedAgent } from "./agents.ts";
import { agentDraftPath } from "./draft-path.ts";

const BLANK: AgentGraph = {
  nodes: [
    { id: "input", kind: "input", position: { x: 0, y: 0 } },
    { id: "output", kind: "output", position: { x: 384, y: 0 } },
  ],
  wires: [{ from: "input", to: "output" }],
};

export function showAgent({ view }: Session, agent: string): void {
  patch(view, { screen: "agents", agent });
}

/** The one that was chosen last, or else the first. */
export function shownEntry({ agents, view }: Session): AgentEntry | undefined {
  const entries = agents.entries.get();
  return entries?.find(({ name }) => name === view.get().agent) ?? entries?.[0];
}

export function shownDocument(session: Session): AgentDocument | undefined {
  const entry = shownEntry(session);
  return entry && session.agents.documents.get().get(entry.name);
}

export async function arrive(session: Session, name: string): Promise<void> {
  await session.agents.open(name);
  await session.agents.refresh();
  showAgent(session, name);
}

export async function createAgent(
  session: Session,
  name: string,
  template?: { id: string; example: unknown },
): Promise<void> {
  if (template)
    await session.call("template.use", { template: template.id, name });
  else await session.call("agent.create", { name, graph: BLANK });
  await session.agents.open(name);
  const document = session.agents.documents.get().get(name);
  if (document && template)
    patch(document.bench, { inputText: formatJson(template.example) });
  await arrive(session, name);
}

export async function renameAgent(
  session: Session,
  name: string,
  newName: string,
): Promise<void> {
  await session.agents.handOver(name, async (draft) => {
    await session.call("agent.rename", { name, newName });
    if (draft)
      await session.call("draft.save", {
        ...draft,
        path: agentDraftPath(newName),
      });
  });
  await arrive(session, newName);
}

export async function restoreAgent(
  session: Session,
  deleted: DeletedAgent,
): Promise<void> {
  const { agents, call } = session;
  const { name } = await call("agent.restore", { trashId: deleted.trashId });
  if (deleted.draft) await call("draft.save", deleted.draft);
  agents.deleted.splice(agents.deleted.indexOf(deleted), 1);
  dismissToast(deleted.toastId);
  await arrive(session, name);
}

export async function deleteAgent(
  session: Session,
  name: string,
): Promise<void> {
  await session.agents.handOver(name, async (draft) => {
    const { trashId } = await session.call("agent.delete", { name });
    const run = (): void => perform(() => restoreAgent(session, deleted));
    const toastId = showToast({
      text: `Deleted ${name}`,
      action: { label: "Undo", run },
      stays: true,
    });
    const deleted: DeletedAgent = { name, trashId, toastId, draft };
    session.agents.deleted.push(deleted);
    const entries = session.agents.entries.get();
    session.agents.entries.set(entries?.filter((entry) => entry.name !== name));
  });
  await session.agents.refresh();
}
