/** A gene's recorded host calls, one file for each input. */
import { cpSync, existsSync, rmSync } from "node:fs";
import { z } from "zod";
import { currentBuild } from "../compiler/build-records.ts";
import { grantState } from "../permissions/grants.ts";
import { declarationOf } from "../project/declared-access.ts";
import { listFiles, type Gene } from "../project/genes.ts";
import {
  formatJson,
  parseJsonAs,
  type JsonSource,
} from "../project/json-files.ts";
import { JsonValue } from "../project/json-values.ts";
import { resolveInside } from "../project/paths.ts";
import { STATE_DIR, type Project } from "../project/project.ts";
import { readProjectText, writeProjectFile } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import {
  reachesOut,
  type Declaration,
} from "../runtime/capabilities/access.ts";
import { RecordedCall, WITHHELD } from "../runtime/capabilities/host-calls.ts";
import { placeholderFor } from "../runtime/capabilities/redaction.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { sortedJson } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { hasSkillFile } from "../skills/bundle-skill.ts";
import type { Case } from "./trials.ts";

export const RECORDINGS_DIR = "recordings";

const Recording = z.looseObject({
  input: JsonValue,
  calls: z.array(RecordedCall),
});
type Recording = Pick<z.infer<typeof Recording>, "input" | "calls">;

export const SavedRecording = z.object({
  path: z.string(),
  shared: z
    .boolean()
    .describe(
      "False while it stays in .rotifer/, since it used a secret or a file.",
    ),
});
export type SavedRecording = z.infer<typeof SavedRecording>;

function privateDir(gene: string): string {
  return `${STATE_DIR}/${RECORDINGS_DIR}/${gene}`;
}

export function parseRecording(source: JsonSource): Recording {
  return parseJsonAs(
    Recording,
    source,
    "correct the recording, or remove it and record again",
  );
}

export function fileNameOf(input: unknown): string {
  return `${sha256(sortedJson(input)).slice(0, 16)}.json`;
}

/** What a credential opened, or a file held, is not for everyone who can read the repository. */
export function isPrivate({ request, reply }: RecordedCall): boolean {
  const marks = [placeholderFor(""), "${env:", WITHHELD];
  const text = JSON.stringify(request.type === "env" ? [reply] : request);
  return request.type === "file" || marks.some((mark) => text.includes(mark));
}

/**
 * A private recording holds what a grant opened. An assistant could rewrite a
 * gene to return all of it, so for an assistant it lasts only as the grant does.
 */
function mayReplayPrivate(
  workspace: Workspace,
  gene: Gene,
  declaration: Declaration,
): boolean {
  if (workspace.caller !== "mcp") return true;
  const build = currentBuild(workspace, gene);
  return (
    build !== undefined &&
    "artifactHash" in build &&
    grantState(workspace, declaration, build) === "granted"
  );
}

/** Reads each file once, so that a result's key and its run see the same. */
export class Recordings {
  readonly #root: string;
  readonly #declaration: Declaration;
  readonly #dirs: { private: string; shared: string };
  readonly #replayedDirs: string[];
  readonly #read = new Map<string, RecordedCall[]>();

  constructor(workspace: Workspace, gene: Gene) {
    this.#root = workspace.project.root;
    this.#declaration = declarationOf(workspace, gene);
    this.#dirs = {
      private: privateDir(gene.name),
      shared: `${gene.dir}/${RECORDINGS_DIR}`,
    };
    this.#replayedDirs =
      !reachesOut(this.#declaration.access) && !hasSkillFile(this.#root, gene)
        ? []
        : mayReplayPrivate(workspace, gene, this.#declaration)
          ? [this.#dirs.private, this.#dirs.shared]
          : [this.#dirs.shared];
  }

  #load(file: string): Recording | undefined {
    const text = readProjectText(this.#root, file);
    return text === undefined ? undefined : parseRecording({ file, text });
  }

  #callsFor(input: unknown): RecordedCall[] {
    if (this.#replayedDirs.length === 0) return [];
    const name = fileNameOf(input);
    let calls = this.#read.get(name);
    if (!calls) {
      const found = this.#replayedDirs
        .map((dir) => this.#load(`${dir}/${name}`))
        .find(Boolean);
      this.#read.set(name, (calls = found?.calls ?? []));
    }
    return calls;
  }

  replayOf(input: unknown): Replay {
    return { ...this.#declaration, calls: this.#callsFor(input) };
  }

  /** Only what everyone who can read the repository has. */
  sharedCallsFor(input: unknown): RecordedCall[] {
    if (this.#replayedDirs.length === 0) return [];
    return this.#load(`${this.#dirs.shared}/${fileNameOf(input)}`)?.calls ?? [];
  }

  /** The key of a case's result, which its recording is part of. */
  keyOf({ key, input }: Case): string {
    const calls = this.#callsFor(input);
    return calls.length === 0 ? key : sha256(key, JSON.stringify(calls));
  }

  #write({ input, calls }: Recording, shared: boolean): SavedRecording {
    const name = fileNameOf(input);
    const path = `${shared ? this.#dirs.shared : this.#dirs.private}/${name}`;
    writeProjectFile(this.#root, path, formatJson({ input, calls }));
    if (shared)
      rmSync(resolveInside(this.#root, `${this.#dirs.private}/${name}`), {
        force: true,
      });
    this.#read.delete(name);
    return { path, shared };
  }

  /** The input and the calls must already be free of secrets. */
  save(recording: Recording): SavedRecording {
    return this.#write(recording, !recording.calls.some(isPrivate));
  }

  list(): (SavedRecording & Recording)[] {
    return Object.entries(this.#dirs)
      .filter(([, dir]) => existsSync(resolveInside(this.#root, dir)))
      .flatMap(([kind, dir]) =>
        listFiles(this.#root, dir).map((path) => ({
          path,
          shared: kind === "shared",
        })),
      )
      .filter(({ path }) => path.endsWith(".json"))
      .flatMap((saved) => {
        const found = this.#load(saved.path);
        return found
          ? { ...saved, input: found.input, calls: found.calls }
          : [];
      });
  }

  /** Moves the private ones into the gene's folder. */
  share(): SavedRecording[] {
    return this.list()
      .filter(({ shared }) => !shared)
      .map((recording) => this.#write(recording, true));
  }
}

export function copyPrivateRecordings(
  { root }: Project,
  from: string,
  to: string,
): void {
  const source = resolveInside(root, privateDir(from));
  if (existsSync(source))
    cpSync(source, resolveInside(root, privateDir(to)), { recursive: true });
}

export function removePrivateRecordings({ root }: Project, gene: string): void {
  rmSync(resolveInside(root, privateDir(gene)), {
    recursive: true,
    force: true,
  });
}
