/** Where the user is on the Registry screen, and the ways to get there. */
import type { InputOf } from "@rotifer/engine";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";

export type Shelf = "search" | "installed" | "rankings" | "publishers";
export type GeneTab = "about" | "source" | "versions" | "try";
export type Search = Omit<InputOf<"gene.search">, "page" | "per_page">;

export interface RegistryPlace {
  shelf: Shelf;
  search: Search;
  /** The id of the gene that the search shows. */
  gene?: string;
  geneTab: GeneTab;
  /** The name, in the project, of the installed gene that is shown. */
  installed?: string;
  domain?: string;
  publisher?: string;
  compared: { id: string; label: string }[];
}

const FIRST_PLACE: RegistryPlace = {
  shelf: "search",
  search: {},
  geneTab: "about",
  compared: [],
};

export function placeIn({
  registry,
}: {
  registry?: RegistryPlace;
}): RegistryPlace {
  return registry ?? FIRST_PLACE;
}

export function goTo({ view }: Session, changes: Partial<RegistryPlace>): void {
  patch(view, {
    screen: "registry",
    registry: { ...placeIn(view.get()), ...changes },
  });
}

export function showFound(
  session: Session,
  gene: string,
  geneTab: GeneTab = "about",
): void {
  goTo(session, { shelf: "search", gene, geneTab });
}
