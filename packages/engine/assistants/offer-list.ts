/** The part of rotifer.json that says what is offered to assistants as a tool. */
import { existsSync, rmSync } from "node:fs";
import { z } from "zod";
import { trashSlot } from "../project/gene-folders.ts";
import { setJsonKeys } from "../project/json-edits.ts";
import { parseJsonAs, type JsonSource } from "../project/json-files.ts";
import { resolveInside } from "../project/paths.ts";
import { PROJECT_FILE } from "../project/project.ts";
import { readProjectText, saveProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import type { FileChange } from "../project/file-changes.ts";

export const OfferKind = z.enum(["gene", "champion", "agent"]);
export type OfferKind = z.infer<typeof OfferKind>;

export const Offer = z.object({
  kind: OfferKind,
  name: z
    .string()
    .describe("A gene's or an agent's name, or a champion's domain."),
});
export type Offer = z.infer<typeof Offer>;

const keyOf = (kind: OfferKind): string => `${kind}s`;

const OfferFile = z.looseObject({
  tools: z
    .strictObject(
      Object.fromEntries(
        OfferKind.options.map((kind) => [
          keyOf(kind),
          z.array(z.string()).optional(),
        ]),
      ),
    )
    .default({}),
});

function readSource({ project }: Workspace): JsonSource {
  const text = readProjectText(project.root, PROJECT_FILE) ?? "";
  return { file: PROJECT_FILE, text };
}

function parseLists(source: JsonSource): z.infer<typeof OfferFile>["tools"] {
  const hint =
    'it looks like "tools": {"genes": ["hello-world"], "champions": ["text.slug"], "agents": ["slugger"]}';
  return parseJsonAs(OfferFile, source, hint).tools;
}

export function readOffers(workspace: Workspace): Offer[] {
  const lists = parseLists(readSource(workspace));
  return OfferKind.options.flatMap((kind) =>
    [...new Set(lists[keyOf(kind)])].map((name) => ({ kind, name })),
  );
}

/** `edit` tells whether it changed the names. Gives the new text of the file, if so. */
function withList(
  workspace: Workspace,
  kind: OfferKind,
  edit: (names: Set<string>) => boolean,
): string | undefined {
  const source = readSource(workspace);
  const names = new Set(parseLists(source)[keyOf(kind)]);
  if (!edit(names)) return undefined;
  const list = { [keyOf(kind)]: [...names].sort() };
  return setJsonKeys(source.text, list, ["tools"]);
}

export function setOffered(
  workspace: Workspace,
  { kind, name }: Offer,
  offered: boolean,
): void {
  workspace.store.exclusively(() => {
    const text = withList(workspace, kind, (names) =>
      offered ? names.size < names.add(name).size : names.delete(name),
    );
    if (text) saveProjectText(workspace.project.root, PROJECT_FILE, text);
  });
}

export function offerRename(
  workspace: Workspace,
  { kind, name }: Offer,
  newName: string,
): FileChange[] {
  const contents = withList(
    workspace,
    kind,
    (names) => names.delete(name) && names.add(newName).has(newName),
  );
  return contents ? [{ save: PROJECT_FILE, contents }] : [];
}

/** Beside a place in the trash, it says that what lies there was offered. */
const markOf = (trashId: string): string => `${trashSlot(trashId)}.offered`;

/** Withdraws what `trash` deletes, or whatever next took its name would be offered unasked. */
export function trashWithOffer(
  workspace: Workspace,
  offer: Offer,
  trash: () => string,
): string {
  const wasOffered = readOffers(workspace).some(
    ({ kind, name }) => kind === offer.kind && name === offer.name,
  );
  const trashId = trash();
  if (wasOffered) {
    saveProjectText(workspace.project.root, markOf(trashId), "");
    setOffered(workspace, offer, false);
  }
  return trashId;
}

/** Offers again what has come back from the trash, if it was offered before. */
export function restoreOffer(
  workspace: Workspace,
  offer: Offer,
  trashId: string,
): void {
  const mark = resolveInside(workspace.project.root, markOf(trashId));
  if (!existsSync(mark)) return;
  setOffered(workspace, offer, true);
  rmSync(mark);
}
