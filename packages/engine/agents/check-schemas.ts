/** Follows schemas along the wires, to find what does not fit and to derive the agent's own. */
import { z } from "zod";
import { codeOf, referencesIn } from "../presentation/agent-graphs.ts";
import type {
  AgentNode,
  CallSettings,
  Mapping,
  Wire,
} from "../runtime/graph/model.ts";
import { isReport, RunReport } from "../runtime/graph/report.ts";
import { mappedFields } from "../runtime/graph/task.ts";
import type { Topology } from "../runtime/graph/topology.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import { Choices } from "./choices.ts";
import { DerivedInput } from "./derived-input.ts";
import {
  fieldAt,
  isRequiredAt,
  literalSchema,
  nest,
  plainPath,
} from "./expression-shapes.ts";
import {
  deadEnds,
  inputMisfit,
  itemsMisfit,
  noSuchField,
  type Finding,
} from "./flow-problems.ts";
import type { AgentProblem } from "./reports.ts";
import { findFits, findMisfits } from "./schema-fit.ts";
import { either, objectSchema, standalone } from "./schema-shapes.ts";
import { WireSchemas } from "./wire-schemas.ts";

/** What a node's callee takes and gives. */
export interface Signature {
  /** What to call it in a message, such as "slug-ascii, the champion of text.slug". */
  title: string;
  input: JsonObject;
  output: JsonObject;
}

/** Merges of merges could double a schema at each step. */
const MOST_SCHEMA_CHARACTERS = 200_000;

const TEXT_REPLY = objectSchema([["text", { type: "string" }]], ["text"]);
const ANY_LIST = { type: "array" };
const NULL = { type: "null" };

/** What a node keeps of its callee's output. */
function keptOf(
  output: JsonObject,
  { outputPath, continueOnError }: CallSettings,
): JsonObject {
  const path = outputPath ? outputPath.split(".") : [];
  const kept = fieldAt(output, path) ?? {};
  return continueOnError ? either([kept, NULL]) : kept;
}

export class SchemaFlow {
  readonly derived = new DerivedInput();
  readonly #found: Finding[] = [];
  readonly #wires: WireSchemas;
  readonly #topology: Topology;
  readonly #signatures: ReadonlyMap<string, Signature>;
  readonly #choices: Choices;
  readonly #declared: JsonObject | undefined;
  /** Stands for the agent's input, and is known by its identity. */
  readonly #params: JsonObject;

  constructor(
    topology: Topology,
    signatures: ReadonlyMap<string, Signature>,
    declared: JsonObject | undefined,
  ) {
    this.#topology = topology;
    this.#signatures = signatures;
    this.#choices = new Choices(topology);
    this.#wires = new WireSchemas(topology, this.#choices);
    this.#declared = declared;
    this.#params = declared ? standalone(declared) : {};
    for (const node of topology.order) {
      const arriving = this.#wires.join(topology.into(node.id));
      this.#wires.arriving.set(node.id, arriving);
      this.#noteMentions(node, arriving);
      const output = this.#outputOf(node, arriving, signatures.get(node.id));
      const isHuge = JSON.stringify(output).length > MOST_SCHEMA_CHARACTERS;
      this.#wires.outputs.set(node.id, isHuge ? {} : output);
    }
  }

  get outputs(): ReadonlyMap<string, JsonObject> {
    return this.#wires.outputs;
  }

  get inputSchema(): JsonObject {
    return this.#declared ?? this.derived.schema;
  }

  /** As `schema`, but with the agent's input spelled out if it is that. */
  spelledOut(schema: JsonObject | undefined): JsonObject {
    return schema === this.#params ? this.inputSchema : (schema ?? {});
  }

  arrivingAt(id: string): JsonObject {
    return this.spelledOut(this.#wires.arriving.get(id));
  }

  get outputSchema(): JsonObject {
    const output = this.#topology.order.find(({ kind }) => kind === "output");
    if (!output) return this.spelledOut(this.#wires.atEnds());
    const schema = this.spelledOut(this.outputs.get(output.id));
    const maySkip =
      !isReport(output) && this.#choices.neededBy(output.id).size > 0;
    return maySkip ? either([schema, NULL]) : schema;
  }

  /** Suggestions come last, when the agent's input is known. */
  get problems(): AgentProblem[] {
    const params = this.inputSchema;
    return this.#found.map(({ found, need }) => {
      if (!need || found.node === undefined) return found;
      const roots = [...this.#topology.before(found.node)]
        .filter((id) => this.outputs.get(id) !== this.#params)
        .map((id): [string, JsonObject] => [
          `steps.${id}`,
          this.outputs.get(id) ?? {},
        ]);
      return { ...found, fits: findFits([...roots, ["params", params]], need) };
    });
  }

  #noteMentions(node: AgentNode, arriving: JsonObject): void {
    for (const place of codeOf(node)) {
      for (const { root, key } of referencesIn(place)) {
        const isParams =
          root === "params" || (root === "input" && arriving === this.#params);
        // These tell of a string or an array, and are no fields.
        const isBuiltIn = key === "length" || place.text.includes(`.${key}(`);
        if (isParams && !isBuiltIn) this.derived.mention(key);
      }
    }
  }

  /** Takes note if the value is the agent's input, whose schema is still to be derived. */
  #takesParams(
    node: string,
    given: JsonObject,
    schema: JsonObject,
    isRequired = true,
  ): boolean {
    if (given !== this.#params || this.#declared) return false;
    this.derived.add({
      node,
      schema,
      isCertain: isRequired && this.#choices.isCertain(node),
    });
    return true;
  }

  #rootOf(id: string, root: string, item?: JsonObject): JsonObject {
    const input = this.#wires.arriving.get(id);
    return (
      { params: this.#params, input, item }[root] ??
      this.outputs.get(root.slice("steps.".length)) ??
      {}
    );
  }

  #isSurelyDefined(id: string, text: string): boolean {
    const plain = plainPath(text);
    if (!plain) return "type" in literalSchema(text);
    const { root, keys } = plain;
    const [, step] = root.split(".");
    const isLenient = keys.length === 0 || text.includes("?.");
    if (step && isLenient && !this.#choices.isCertain(step)) return false;
    return isRequiredAt(this.#rootOf(id, root), keys);
  }

  /** The schema of an expression's value, which will be used as `wanted`. */
  #valueOf(
    { id }: AgentNode,
    field: string,
    text: string,
    use: { wanted: JsonObject; isRequired: boolean; item?: JsonObject },
  ): JsonObject {
    const { wanted, isRequired, item } = use;
    const plain = plainPath(text);
    if (!plain) return literalSchema(text);
    const { root, keys } = plain;
    const source = this.#rootOf(id, root, item);
    const need = nest([{ path: keys, schema: wanted, isRequired }]);
    if (keys.at(-1) === "length" && source === this.#params) return {};
    if (this.#takesParams(id, source, need, isRequired)) return wanted;
    const schema = fieldAt(source, keys);
    if (schema) return schema;
    this.#found.push(noSuchField(id, { field, text, root }, use));
    return {};
  }

  /** The schema of what a mapping makes. Undefined if nothing is mapped. */
  #mapped(
    node: AgentNode,
    map: Mapping | undefined,
    input: JsonObject,
    item?: JsonObject,
  ): JsonObject | undefined {
    const fields = mappedFields(map).map(({ path, text }) => {
      const schema = this.#valueOf(node, ["map", ...path].join("."), text, {
        wanted: fieldAt(input, path) ?? {},
        isRequired: isRequiredAt(input, path),
        item,
      });
      // A callee's input is validated as it runs, but callers rely on the output's schema.
      const isRequired =
        node.kind !== "output" || this.#isSurelyDefined(node.id, text);
      return { path, schema, isRequired };
    });
    return fields.length > 0 ? nest(fields) : undefined;
  }

  #checkInput(
    node: AgentNode,
    map: Mapping | undefined,
    { title, input }: Omit<Signature, "output">,
    item?: JsonObject,
  ): void {
    const wires = this.#topology.into(node.id);
    const made = this.#mapped(node, map, input, item) ?? item;
    const sources: [JsonObject, Wire | undefined][] =
      !made && this.#choices.allExclusive(wires)
        ? wires.map((wire) => [this.#wires.carried(wire), wire])
        : [[made ?? this.#wires.join(wires), undefined]];
    for (const [given, wire] of sources) {
      if (this.#takesParams(node.id, given, input)) continue;
      const source = wire && this.#signatures.get(wire.from)?.title;
      for (const misfit of findMisfits(given, input))
        this.#found.push(inputMisfit(node.id, title, misfit, wire, source));
    }
  }

  #outputOf(
    node: AgentNode,
    arriving: JsonObject,
    signature: Signature = { title: node.id, input: {}, output: {} },
  ): JsonObject {
    switch (node.kind) {
      case "input":
        return this.#params;
      case "cond":
        return node.verdict ? { type: "boolean" } : arriving;
      case "ask-user":
        return node.schema ? standalone(node.schema) : arriving;
      case "ask-model":
        if (node.schema) return standalone(node.schema);
        if (node.reply === "json") return {};
        return node.reply === "text" ? { type: "string" } : TEXT_REPLY;
      case "transform": {
        const use = { wanted: {}, isRequired: false };
        return this.#valueOf(node, "expression", node.expression ?? "", use);
      }
      case "merge":
        return this.#wires.merged(node.strategy, this.#topology.into(node.id));
      case "output":
        if (node.report) return standalone(z.toJSONSchema(RunReport));
        this.#found.push(...deadEnds(this.#topology, this.#choices, node.id));
        return this.#mapped(node, node.map, {}) ?? arriving;
      case "for-each": {
        const use = { wanted: ANY_LIST, isRequired: !node.lenient };
        const list = this.#valueOf(
          node,
          "items",
          node.items?.trim() || "input",
          use,
        );
        for (const need of findMisfits(list, ANY_LIST))
          this.#found.push(itemsMisfit(node.id, need));
        this.#checkInput(node, node.map, signature, objectOf(list.items));
        return { ...ANY_LIST, items: either([keptOf(signature.output, node)]) };
      }
      default:
        this.#checkInput(node, node.map, signature);
        return keptOf(signature.output, node);
    }
  }
}
