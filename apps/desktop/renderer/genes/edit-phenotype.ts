import { setTextAt } from "@rotifer/engine/presentation";
import { findNodeAtLocation, getNodeValue, parseTree } from "jsonc-parser";
import type { Session } from "../project/session.ts";
import { saveGene } from "./running.ts";

function valueAt(text: string, keys: string[]): unknown {
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, keys);
  return node && getNodeValue(node);
}

/** Changes one value, and leaves the rest of the file as it was typed. Unsaved edits are saved first. */
export async function editPhenotype(
  session: Session,
  gene: string,
  keys: string[],
  change: (old: unknown) => unknown,
): Promise<void> {
  await saveGene(session, gene);
  const path = `${session.dirOf(gene)}/phenotype.json`;
  const { text, version: baseVersion } = await session.call("file.read", {
    path,
  });
  const changed = setTextAt(
    text,
    keys,
    JSON.stringify(change(valueAt(text, keys))),
  );
  if (changed !== text)
    await session.call("file.write", { path, text: changed, baseVersion });
}
