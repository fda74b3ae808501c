/** Declarations of a package or of the sandbox, which "Go to definition" shows to read. */
import { borrowedModel, monaco, type Model } from "./monaco.ts";

const PREFIX = ":library:";

export interface LibraryFile {
  path: string;
  model: Model;
}

/** What stands for the file in `View.file`. */
export function libraryTab(uri: monaco.Uri): string {
  return PREFIX + uri.toString();
}

export function isLibraryTab(tab: string): boolean {
  return tab.startsWith(PREFIX);
}

/** Undefined once nothing in view imports it. */
export function libraryFile(tab: string): LibraryFile | undefined {
  if (!isLibraryTab(tab)) return undefined;
  const model = borrowedModel(monaco.Uri.parse(tab.slice(PREFIX.length)));
  const path = model?.uri.path.replace(/^(.*\/node_modules)?\//, "");
  return model && path ? { model, path } : undefined;
}
