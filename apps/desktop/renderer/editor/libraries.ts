import { typescriptDefaults } from "monaco-editor/languages/features/typescript/register";
import { borrowedModel, monaco } from "./monaco.ts";

/** Texts that the type checker can import, though no editor holds them. */
export class Libraries {
  readonly #held = new Map<
    string,
    { text: string; handle: monaco.IDisposable }
  >();

  /** By URI. What is unchanged stays, so that it is not parsed again. */
  replace(texts: ReadonlyMap<string, string>): void {
    for (const [name, { text, handle }] of this.#held) {
      const newText = texts.get(name);
      if (newText === text) continue;
      handle.dispose();
      this.#held.delete(name);
      const model = borrowedModel(monaco.Uri.parse(name));
      if (newText === undefined) model?.dispose();
      else model?.setValue(newText);
    }
    for (const [name, text] of texts) {
      if (this.#held.has(name)) continue;
      const handle = typescriptDefaults.addExtraLib(text, name);
      this.#held.set(name, { text, handle });
    }
  }
}
