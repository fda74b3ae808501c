/** What the thread that reads types is asked, and what it answers. */
import type { Stamp } from "../compiler/stamps.ts";
import type { Failure } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";

export const SCHEMA_NAMES = ["inputSchema", "outputSchema"] as const;
export type SchemaName = (typeof SCHEMA_NAMES)[number];

/** `notes` name the parts of the type that the schema leaves out. */
export type Inferred =
  { schema: JsonObject; notes: string[] } | { error: Failure };

export interface GeneTypes extends Record<SchemaName, Inferred> {
  /** All that the answer depends on. */
  stamps: Stamp[];
  /** The project's own files that were read. */
  files: string[];
}

interface Signature {
  /** Each as it is written, such as `separator?: string`. */
  parameters: string[];
  /** Null if the source does not say. */
  returns: string | null;
}

/** A function, as far as the text of its own file tells. */
export interface Declared extends Signature {
  name: string;
  /** For a default export, the name that it has in its file. */
  localName: string | null;
  line: number;
  async: boolean;
}

export interface FileExports {
  functions: Declared[];
  /** What it takes from other files. Both names are `*` for all of a file. */
  reExports: { name: string; from: string; original: string; line: number }[];
}

export interface Listed extends Signature {
  name: string;
  description: string;
  /** Where it is declared. */
  file: string;
  line: number;
}

export interface Parameter {
  name: string;
  optional: boolean;
  /** For a rest parameter, whether all its items have one type. */
  rest?: "array" | "tuple";
}

/** All that a shim must know of a function. */
export interface Callable {
  description: string;
  parameters: Parameter[];
  /** Which signature the parameters are from, counting from 0. */
  overload: { index: number; of: number };
  takesObject: boolean;
  returnsObject: boolean;
  /** Whether it is a member of a CommonJS module, which may be its `this`. */
  isMember: boolean;
  /** False for a package that has no types. */
  isTyped: boolean;
}

/** A module, as a file in `folder` would import it. Both paths are real ones. */
export interface ModuleRef {
  root: string;
  folder: string;
  specifier: string;
}

export interface Jobs {
  /** `unsaved` has texts by full path, which stand in for files. */
  schemas(job: {
    root: string;
    entry: string;
    unsaved?: Record<string, string>;
  }): GeneTypes;
  /** Null if the module has no types. */
  list(job: ModuleRef): Listed[] | null;
  /** Null if the module exports no such function. */
  describe(job: ModuleRef & { name: string }): Callable | null;
  /** The specifiers that the type checker would follow from a file. */
  imports(job: { path: string; text: string }): string[];
  /** For each file its exports, or why it was not read. */
  scan(job: { paths: string[] }): (FileExports | string)[];
}

export type JobName = keyof Jobs;
export type JobOf<Name extends JobName> = Parameters<Jobs[Name]>[0];

export type Reply = { value: unknown } | { error: Failure };
