/** What the palette shows of APIs. */
import { createStore } from "../state/store.ts";

/** Set while the palette lists operations. A new object puts the focus in its search. */
export const browsing = createStore<{ source?: string } | undefined>(undefined);

/** Counts changes to the added documents, which no watch of the project sees. */
export const documentsRevision = createStore(0);

export function browse(source = browsing.get()?.source): void {
  browsing.set({ source });
}

export function documentsChanged(): void {
  documentsRevision.set(documentsRevision.get() + 1);
}
