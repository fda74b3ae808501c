/** What is known of one API beyond its documents. The generic code knows only this shape. */
import type { JsonObject } from "../runtime/json.ts";
import type { ApiOperation } from "./api.ts";
import type { Credentials } from "./credentials.ts";
import type { RequestPlan } from "./request-plan.ts";

/** A workflow's call of an operation: its id, and its top-level MAP values as parsed. */
export interface MappedCall {
  operationId: string;
  mapping: JsonObject;
}

export interface AdjustedCall extends MappedCall {
  /** What was changed, for a warning. */
  note: string;
}

export interface Preset {
  name: string;
  title: string;
  /** The addresses of its documents. */
  documents(): string[];
  recognises(root: JsonObject): boolean;
  /** The base address to use where its document names this one. */
  address(documented: string | undefined): string | undefined;
  /** What tells an operation from the others, for its gene's name. */
  shortId(id: string): string;
  credentials(operation: ApiOperation): Credentials;
  /** Corrects what its documents are known to get wrong. */
  conventions: {
    /** Query parameters that hold JSON. */
    jsonParameters: RegExp;
    /** What follows a path only to tell its operations apart. */
    pathRemark: RegExp;
    bodiesAreRequired: boolean;
    /** Where an input field goes that an operation without a body does not list. */
    unlistedFields: RequestPlan["call"]["rest"];
  };
  /** What its account must be allowed, to call these operations. Advice only. */
  permissionsFor(operationIds: readonly string[]): string[];
  /** For workflows. Undefined if the call stays as it is. */
  adjustCall(call: MappedCall): AdjustedCall | undefined;
  /** For workflows: whether a failure of this operation is usually harmless, as when a room exists already. */
  continuesOnError(operationId: string): boolean;
}
