/** An API, as its documents describe it. */
import type { JsonObject } from "../runtime/json.ts";
import type { Preset } from "./preset.ts";

/** What a person may choose about an API, where its document does not settle it. */
export interface ApiChoices {
  /** Starts the names of its genes and variables. */
  name?: string;
  /** Its base address, in place of the document's. */
  server?: string;
  /** Values for the variables of the document's server. */
  variables?: Record<string, string>;
  /** A security scheme of the document's, "bearer" or "none". */
  auth?: string;
}

export interface ApiDocument {
  /** A real path, or an address. */
  source: string;
  title: string;
  /** Untrusted, and checked only as far as it is read. */
  root: JsonObject;
  /** The name of its API, such as "github". */
  api: string;
  choices: ApiChoices;
  preset?: Preset;
}

export interface ApiOperation {
  /** Unique in its catalogue, and made of letters, digits, `_` and `-`. */
  id: string;
  /** The name of its gene. */
  gene: string;
  /** Its gene's domain, which no other operation has. */
  domain: string;
  /** In upper case. */
  method: string;
  path: string;
  summary: string;
  /** Its first tag. */
  tag: string;
  deprecated: boolean;
  document: ApiDocument;
  /** The Operation Object, and the Path Item Object that holds it. */
  definition: JsonObject;
  pathItem: JsonObject;
}

export interface ApiCatalogue {
  documents: ApiDocument[];
  operations: ApiOperation[];
  /** Such as that an old copy had to serve. Show them to the person. */
  warnings: string[];
}
