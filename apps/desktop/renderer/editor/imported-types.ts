import type { OutputOf } from "@rotifer/engine";
import type { Call } from "../connection/call.ts";
import { createStore } from "../state/store.ts";
import { importsTableOf } from "./imports-table.ts";
import type { Libraries } from "./libraries.ts";
import { loadEditing } from "./loading.ts";

type Types = NonNullable<OutputOf<"editor.imports">["types"]>;

export interface Imports {
  /** For each file of the project that was reached, the project's files that it imports. */
  graph: ReadonlyMap<string, readonly string[]>;
  isPartial: boolean;
}

export function isPackagePath(path: string): boolean {
  return path.startsWith("node_modules/");
}

/** Gives the type checker what the files in view import. */
export class ImportedTypes {
  readonly imports = createStore<Imports>({
    graph: new Map(),
    isPartial: false,
  });
  readonly #call: Call;
  readonly #uriPrefix: string;
  #libraries: Libraries | undefined;
  #version: string | undefined;
  #asked = 0;

  constructor(call: Call, uriPrefix: string) {
    this.#call = call;
    this.#uriPrefix = uriPrefix;
  }

  async load(
    paths: string[],
    edits: { path: string; text: string }[],
  ): Promise<void> {
    const turn = ++this.#asked;
    const { types } = await this.#call("editor.imports", {
      paths,
      edits,
      unless: this.#version,
    });
    const { Libraries, monaco } = await loadEditing();
    if (!types || turn !== this.#asked) return;
    this.#libraries ??= new Libraries();
    this.#show(types, (path) =>
      monaco.Uri.file(this.#uriPrefix + path).toString(),
    );
  }

  clear(): void {
    this.#asked++;
    this.#libraries?.replace(new Map());
    this.#version = undefined;
    this.imports.set({ graph: new Map(), isPartial: false });
  }

  #show(
    { version, files, isPartial }: Types,
    nameOf: (path: string) => string,
  ): void {
    const texts = new Map<string, string>();
    for (const { path, text, imports } of files) {
      const table = imports.map(([specifier, to]) => [specifier, nameOf(to)]);
      texts.set(nameOf(path), text);
      texts.set(importsTableOf(nameOf(path)), JSON.stringify(table));
    }
    this.#libraries?.replace(texts);
    this.#version = version;
    const graph = new Map(
      files
        .filter(({ path }) => !isPackagePath(path))
        .map(({ path, imports }) => [
          path,
          imports.map(([, to]) => to).filter((to) => !isPackagePath(to)),
        ]),
    );
    this.imports.set({ graph, isPartial });
  }
}
