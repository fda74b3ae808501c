/** The part of rotifer.json that says what is offered to assistants as a tool. */
import { z } from "zod";
import { setJsonKeys } from "../project/json-edits.ts";
import { parseJsonAs, type JsonSource } from "../project/json-files.ts";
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

function adding(name: string): (names: Set<string>) => boolean {
  return (names) => names.size < names.add(name).size;
}

export function setOffered(
  workspace: Workspace,
  { kind, name }: Offer,
  offered: boolean,
): void {
  workspace.store.exclusively(() => {
    const text = withList(
      workspace,
      kind,
      offered ? adding(name) : (names) => names.delete(name),
    );
    if (text) saveProjectText(workspace.project.root, PROJECT_FILE, text);
  });
}

/**
 * Goes ahead of the changes that free a name, or whatever next took that name
 * would be offered unasked. With `newName`, the offer passes to that one.
 */
export function offerWithdrawal(
  workspace: Workspace,
  { kind, name }: Offer,
  newName?: string,
): FileChange[] {
  const contents = withList(workspace, kind, (names) => {
    const wasOffered = names.delete(name);
    if (newName) names.add(newName);
    return wasOffered;
  });
  return contents ? [{ save: PROJECT_FILE, contents, isNeeded: true }] : [];
}

export function offerRenewal(
  workspace: Workspace,
  { kind, name }: Offer,
): FileChange[] {
  const contents = withList(workspace, kind, adding(name));
  return contents ? [{ save: PROJECT_FILE, contents }] : [];
}
