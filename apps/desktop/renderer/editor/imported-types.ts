import type { OutputOf } from "@rotifer/engine";
import { typescriptDefaults } from "monaco-editor/languages/features/typescript/register";
import type { Call } from "../connection/call.ts";
import { createStore } from "../state/store.ts";
import { importsTableOf } from "./imports-table.ts";
import { borrowedModel, monaco } from "./monaco.ts";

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
  readonly #uriOf: (path: string) => monaco.Uri;
  readonly #libraries = new Map<
    string,
    { text: string; handle: monaco.IDisposable }
  >();
  #version: string | undefined;
  #asked = 0;

  constructor(call: Call, uriOf: (path: string) => monaco.Uri) {
    this.#call = call;
    this.#uriOf = uriOf;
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
    if (types && turn === this.#asked) this.#show(types);
  }

  clear(): void {
    this.#asked++;
    this.#show({ version: "", files: [], isPartial: false });
  }

  #show({ version, files, isPartial }: Types): void {
    const nameOf = (path: string): string => this.#uriOf(path).toString();
    const texts = new Map<string, string>();
    for (const { path, text, imports } of files) {
      const table = imports.map(([specifier, to]) => [specifier, nameOf(to)]);
      texts.set(nameOf(path), text);
      texts.set(importsTableOf(nameOf(path)), JSON.stringify(table));
    }
    // What is unchanged stays, so that it is not parsed again.
    for (const [name, { text, handle }] of this.#libraries) {
      const newText = texts.get(name);
      if (newText === text) continue;
      handle.dispose();
      this.#libraries.delete(name);
      const model = borrowedModel(monaco.Uri.parse(name));
      if (newText === undefined) model?.dispose();
      else model?.setValue(newText);
    }
    for (const [name, text] of texts) {
      if (this.#libraries.has(name)) continue;
      const handle = typescriptDefaults.addExtraLib(text, name);
      this.#libraries.set(name, { text, handle });
    }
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
