import { failureOf } from "../connection/call.ts";
import { readDiskFile, type DiskFile } from "./disk-file.ts";
import { DraftKeeper, type DraftHost } from "./draft-keeper.ts";
import type { Draft } from "./draft-outbox.ts";
import { isCode, languageOf } from "./languages.ts";
import {
  createModel,
  monaco,
  replaceText,
  type Editor,
  type Model,
} from "./monaco.ts";

export interface DocumentHost extends DraftHost {
  onChange(): void;
}

/** Monaco gives a file one kind of line ending, which is no edit of the user's. */
function withoutReturns(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** One open file: its text in the editor, on disk, and as a draft. */
export class Document {
  readonly path: string;
  readonly model: Model;
  /** The version on disk when it was opened. */
  readonly firstVersion: string | null;
  readonly #host: DocumentHost;
  #place: monaco.editor.ICodeEditorViewState | null = null;
  #disk: DiskFile;
  /** The version on disk that the edits began from. */
  #baseVersion: string | null;
  #isDirty = false;
  readonly #drafts: DraftKeeper;

  constructor(
    host: DocumentHost,
    { path, uri }: { path: string; uri: monaco.Uri },
    disk: DiskFile,
    draft?: Draft,
  ) {
    this.path = path;
    this.#host = host;
    this.#disk = disk;
    this.firstVersion = disk.version;
    this.#baseVersion = draft ? draft.baseVersion : disk.version;
    this.#drafts = new DraftKeeper(host, path, () =>
      this.#isDirty
        ? { text: this.model.getValue(), baseVersion: this.#baseVersion }
        : undefined,
    );
    this.model = createModel(disk.text, languageOf(path), uri);
    this.model.onDidChangeContent(() => this.#reconsider());
    if (!draft) return;
    // As an edit, so that undoing it leads back to the file.
    replaceText(this.model, draft.text);
    this.#reconsider();
    this.#drafts.schedule();
  }

  get disk(): DiskFile {
    return this.#disk;
  }

  get isCode(): boolean {
    return isCode(this.path);
  }

  get isDirty(): boolean {
    return this.#isDirty;
  }

  /** The file changed on disk under unsaved edits. */
  get hasConflict(): boolean {
    return this.#baseVersion !== this.#disk.version;
  }

  get isDraftPending(): boolean {
    return this.#drafts.isPending;
  }

  /** Goes back to where the user was, and follows them until the result is called. */
  keepPlaceIn(editor: Editor): () => void {
    editor.restoreViewState(this.#place);
    const note = (): void => void (this.#place = editor.saveViewState());
    const listeners = [
      editor.onDidChangeCursorSelection(note),
      editor.onDidScrollChange(note),
    ];
    return () => listeners.forEach((listener) => listener.dispose());
  }

  /** Takes the file's new text if there are no edits to lose. */
  reload(): Promise<void> {
    return this.#drafts.inTurn(() => this.#readDisk());
  }

  save(): Promise<void> {
    return this.#drafts.inTurn(async () => {
      if (!this.#isDirty) return;
      const text = this.model.getValue();
      try {
        const { version } = await this.#host.call("file.write", {
          path: this.path,
          text,
          baseVersion: this.#baseVersion,
        });
        this.#disk = { text, version };
        this.#baseVersion = version;
        this.#reconsider();
      } catch (thrown) {
        if (failureOf(thrown).reason === "changed-on-disk")
          await this.#readDisk();
        throw thrown;
      }
    });
  }

  /** Settles a conflict for the edits: the next save replaces the file. */
  keepEdits(): void {
    this.#baseVersion = this.#disk.version;
    this.#reconsider();
  }

  /** As an edit, which can be undone. */
  replaceText(text: string): void {
    replaceText(this.model, text);
  }

  /** Goes back to the file. Undo brings the edits back. */
  revert(): void {
    replaceText(this.model, this.#disk.text);
  }

  sendDraft(): Promise<void> {
    return this.#drafts.send();
  }

  dispose(): void {
    this.#drafts.stop();
    this.model.dispose();
  }

  async #readDisk(): Promise<void> {
    const disk = await readDiskFile(this.#host.call, this.path);
    if (this.model.isDisposed() || disk.version === this.#disk.version) return;
    this.#disk = disk;
    if (!this.#isDirty) replaceText(this.model, disk.text);
    this.#reconsider();
  }

  #reconsider(): void {
    if (this.model.isDisposed()) return;
    const wasDirty = this.#isDirty;
    this.#isDirty =
      withoutReturns(this.model.getValue()) !== withoutReturns(this.#disk.text);
    if (!this.#isDirty) this.#baseVersion = this.#disk.version;
    if (wasDirty || this.#isDirty) this.#drafts.schedule();
    this.#host.onChange();
  }
}
