/** Takes genes and agents to the trash and back, together with their offers. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { changeFiles, type FileChange } from "../project/file-changes.ts";
import { trashSlot, type TrashReturn } from "../project/gene-folders.ts";
import { resolveInside } from "../project/paths.ts";
import type { Workspace } from "../project/workspace.ts";
import {
  offerRenewal,
  offerWithdrawal,
  type Offer,
  type OfferKind,
} from "./offer-list.ts";

/** Beside a place in the trash, it says that what lies there was offered. */
const markOf = (trashId: string): string => `${trashSlot(trashId)}.offered`;

export function trashWithOffer(
  workspace: Workspace,
  offer: Offer,
  trashId: string,
  moves: FileChange[],
): void {
  const withdrawal = offerWithdrawal(workspace, offer);
  const mark = withdrawal.map(() => ({ save: markOf(trashId), contents: "" }));
  changeFiles(workspace, [...withdrawal, ...mark, ...moves]);
}

/** Gives the name of what is back. The offer comes last, so that nothing else of that name can get it. */
export function restoreWithOffer(
  workspace: Workspace,
  kind: OfferKind,
  trashId: string,
  { name, moves }: TrashReturn,
): string {
  const { root } = workspace.project;
  const mark = markOf(trashId);
  const renewal = existsSync(resolveInside(root, mark))
    ? [...offerRenewal(workspace, { kind, name }), { remove: mark }]
    : [];
  changeFiles(workspace, [
    ...moves.map((move) => ({ ...move, isNeeded: true })),
    ...renewal,
  ]);
  const slot = resolveInside(root, trashSlot(trashId));
  const left = readdirSync(slot, { recursive: true, withFileTypes: true });
  if (left.every((entry) => entry.isDirectory()))
    rmSync(slot, { recursive: true });
  return name;
}
