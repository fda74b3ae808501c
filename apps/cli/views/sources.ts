import {
  decodeText,
  pathWithin,
  readBytes,
  type SourceLocation,
} from "@rotifer/engine";
import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { linesOf } from "../terminal/text.ts";

/** A path as the user would type it: from the current folder, if it is there. */
export function fromHere(path: string): string {
  return pathWithin(resolve(), path) !== undefined
    ? relative(resolve(), path) || "."
    : path;
}

/** Finds the files that failures point at. */
export class Sources {
  readonly #project: () => string | undefined;
  readonly #given = new Map<string, string>();

  constructor(project: () => string | undefined) {
    this.#project = project;
  }

  /** Adds text that is no file of the project, such as the value of --input. */
  add({ file, text }: { file: string; text: string }): void {
    this.#given.set(file, text);
  }

  /** A file of the project, as a path that works from the current folder. */
  pathOf(file: string): string {
    if (this.#given.has(file)) return file;
    return fromHere(resolve(this.#project() ?? "", file));
  }

  placeOf({ file, line, column }: SourceLocation): string {
    return `${this.pathOf(file)}:${line}:${column}`;
  }

  lineAt({ file, line }: SourceLocation): string | undefined {
    const text = this.#given.get(file) ?? this.#read(file);
    return text === undefined ? undefined : linesOf(text)[line - 1];
  }

  #read(file: string): string | undefined {
    try {
      const root = realpathSync.native(this.#project() ?? "");
      const path = realpathSync.native(resolve(root, file));
      const bytes =
        pathWithin(root, path) !== undefined
          ? readBytes(path, file)
          : undefined;
      return bytes && decodeText(bytes, file);
    } catch {
      // The failure is worth showing even without its line.
      return undefined;
    }
  }
}
