import { agentOfDraft } from "../agents/draft-path.ts";
import { failureOf, type Call, type ShownFailure } from "../connection/call.ts";
import { createStore } from "../state/store.ts";
import { toastFailure } from "../state/toasts.ts";
import { readDiskFile, type DiskFile } from "./disk-file.ts";
import type { Document, DocumentHost } from "./document.ts";
import { heldDrafts, type Draft } from "./draft-outbox.ts";
import { ImportedTypes } from "./imported-types.ts";
import { loadEditing, type Editing } from "./loading.ts";
import type { monaco } from "./monaco.ts";

/** What the window shows of a file, as it was at one moment. */
export interface FileState {
  path: string;
  /** Absent if the file cannot be opened. */
  document?: Document;
  failure?: ShownFailure;
  version?: string | null;
  isDirty?: boolean;
  hasConflict?: boolean;
}

export type FileStates = ReadonlyMap<string, FileState>;

/** The empty folder is the whole project. */
export function isUnder(path: string, dir: string): boolean {
  return dir === "" || path === dir || path.startsWith(`${dir}/`);
}

export function unsavedPaths(files: FileStates, dir = ""): string[] {
  return [...files.values()]
    .filter(({ path, isDirty }) => isDirty && isUnder(path, dir))
    .map(({ path }) => path);
}

function isSameState(one: FileState, other: FileState | undefined): boolean {
  const fields = [
    "document",
    "failure",
    "version",
    "isDirty",
    "hasConflict",
  ] as const;
  return fields.every((field) => one[field] === other?.[field]);
}

let projectsOpened = 0;

/** The files of one project that the editor holds. */
export class Documents {
  readonly files = createStore<FileStates>(new Map());
  readonly types: ImportedTypes;
  readonly #open = new Map<string, Document>();
  readonly #failures = new Map<string, ShownFailure>();
  readonly #host: DocumentHost;
  #editing: Editing | undefined;
  /** Monaco knows models by URI, and two projects overlap during a switch. */
  readonly #uriPrefix = `/project-${++projectsOpened}/`;

  constructor(root: string, call: Call) {
    this.#host = { root, call, onChange: () => this.#publish() };
    this.types = new ImportedTypes(call, this.#uriPrefix);
  }

  pathOf({ path }: monaco.Uri): string | undefined {
    return path.startsWith(this.#uriPrefix)
      ? path.slice(this.#uriPrefix.length)
      : undefined;
  }

  get hasPendingDrafts(): boolean {
    return this.#under("").some(({ isDraftPending }) => isDraftPending);
  }

  /** Opens those that are not open, all in one step, so that their imports resolve. */
  async open(paths: readonly string[]): Promise<void> {
    const wanted = paths.filter((path) => !this.#open.has(path));
    if (wanted.length === 0) return;
    const [drafts, read] = await Promise.all([
      this.#drafts(),
      Promise.all(
        wanted.map(async (path) => ({ path, disk: await this.#read(path) })),
      ),
    ]);
    for (const { path, disk } of read) {
      if (!disk || !this.#editing || this.#open.has(path)) continue;
      const { Document, monaco } = this.#editing;
      const uri = monaco.Uri.file(this.#uriPrefix + path);
      const draft = drafts.findLast((one) => one.path === path);
      this.#failures.delete(path);
      this.#open.set(
        path,
        new Document(this.#host, { path, uri }, disk, draft),
      );
    }
    if (read.some(({ disk }) => disk)) this.#editing?.recheckTypes();
    this.#publish();
  }

  /** Opens every file that has unsaved edits from before. */
  async restoreDrafts(): Promise<void> {
    const paths = (await this.#drafts()).map(({ path }) => path);
    await this.open(paths.filter((path) => agentOfDraft(path) === undefined));
  }

  /** After these paths changed on disk. With none, anything may have. */
  async catchUp(paths: readonly string[]): Promise<void> {
    const touched = new Set(
      (paths.length > 0 ? paths : [""]).flatMap((path) => this.#under(path)),
    );
    // What fails here is tried again at the next change, or on reconnecting.
    await Promise.allSettled(
      [...touched].flatMap((document) => [
        document.reload(),
        document.sendDraft(),
      ]),
    );
    if (touched.size > 0) this.#editing?.recheckTypes();
    await this.open([...this.#failures.keys()]);
  }

  /** Saves every file that can be, and then throws for the first that cannot. */
  async save(dir = ""): Promise<void> {
    const results = await Promise.allSettled(
      this.#under(dir).map((document) => document.save()),
    );
    for (const result of results)
      if (result.status === "rejected") throw result.reason;
  }

  /** Closes the files under a folder, leaving their edits as drafts. */
  async release(dir: string): Promise<void> {
    const leaving = this.#under(dir);
    await Promise.allSettled(leaving.map((document) => document.sendDraft()));
    for (const document of leaving) {
      this.#open.delete(document.path);
      document.dispose();
    }
    for (const path of this.#failures.keys())
      if (isUnder(path, dir)) this.#failures.delete(path);
    this.#publish();
  }

  async #read(path: string): Promise<DiskFile | undefined> {
    try {
      this.#editing ??= await loadEditing();
      return await readDiskFile(this.#host.call, path);
    } catch (thrown) {
      this.#failures.set(path, failureOf(thrown));
      return undefined;
    }
  }

  /** Of two for one file, the later is the newer. */
  async #drafts(): Promise<Draft[]> {
    const { call, root } = this.#host;
    try {
      return [...(await call("draft.list", {})).drafts, ...heldDrafts(root)];
    } catch (thrown) {
      // A lost connection, which has no code, has a notice of its own.
      if (failureOf(thrown).code) toastFailure(thrown);
      return heldDrafts(root);
    }
  }

  #under(dir: string): Document[] {
    return [...this.#open.values()].filter(({ path }) => isUnder(path, dir));
  }

  /** Most keystrokes change no state, and so draw nothing but the editor. */
  #publish(): void {
    const files = new Map<string, FileState>();
    for (const [path, failure] of this.#failures)
      files.set(path, { path, failure });
    for (const [path, document] of this.#open) {
      const { isDirty, hasConflict, disk } = document;
      files.set(path, {
        path,
        document,
        isDirty,
        hasConflict,
        version: disk.version,
      });
    }
    const before = this.files.get();
    const isSame =
      files.size === before.size &&
      [...files.values()].every((file) =>
        isSameState(file, before.get(file.path)),
      );
    if (!isSame) this.files.set(files);
  }
}
