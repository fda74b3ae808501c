/** Writes a TypeScript type as JSON Schema, draft 7. */
import ts from "typescript";
import { shorten } from "../presentation/preview.ts";
import { fail } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";
import { annotate } from "./annotations.ts";
import { Definitions, joinChoices } from "./definitions.ts";
import { originsOf, typeNodeOf, unresolvedIn } from "./origins.ts";
import {
  cureFor,
  hasBehaviour,
  isAbsent,
  isHidden,
  isInherited,
  isUnresolved,
  itemTypeOf,
  membersOf,
  type Direction,
} from "./json-fitness.ts";
import { primitiveSchema } from "./primitives.ts";
import type { TypedProgram } from "./typed-program.ts";

const MOST_PARTS = 20_000;
const MOST_DEPTH = 48;
/** A type with more parts than this is written out once, however often it is used. */
const MOST_REPEATED_PARTS = 30;
const REFUSAL_KEY = "__rotifer_error";

const { TypeFlags } = ts;

export interface Place {
  /** As in `input.items[].when`. */
  path: string;
  /** The declaration that a message points at. */
  node: ts.Node;
  /** The type as it was written there, whose aliases may have JSDoc. */
  written?: ts.TypeNode;
}

/** A type that JSON cannot carry. It is fatal unless a value can do without it. */
class Unfit extends Error {
  readonly type: ts.Type;
  readonly place: Place;

  constructor(type: ts.Type, place: Place) {
    super();
    this.type = type;
    this.place = place;
  }
}

export class SchemaWriter {
  readonly notes = new Set<string>();
  readonly #program: TypedProgram;
  readonly #checker: ts.TypeChecker;
  readonly #direction: Direction;
  #definitions = new Definitions<ts.Type>();
  readonly #open = new Set<ts.Type>();
  readonly #large = new Set<ts.Type>();
  readonly #repeated = new Set<ts.Type>();
  #parts = 0;

  constructor(program: TypedProgram, direction: Direction) {
    this.#program = program;
    this.#checker = program.checker;
    this.#direction = direction;
  }

  write(type: ts.Type, place: Place): JsonObject {
    try {
      let schema = this.#schema(type, place);
      // Only now is it known which types repeat, and so belong in the definitions alone.
      if (this.#repeated.size > 0) {
        [this.#definitions, this.#parts] = [new Definitions(), 0];
        this.#large.clear();
        schema = this.#schema(type, place);
      }
      return this.#definitions.complete(schema);
    } catch (error) {
      if (!(error instanceof Unfit)) throw error;
      return fail("bad-type", this.#describe(error), {
        hint: isUnresolved(error.type)
          ? "declare or import it, from a file of the project or an installed package"
          : cureFor(error.type),
        location: this.#program.locate(error.place.node),
      });
    }
  }

  #describe({ type, place }: Unfit): string {
    const name = shorten(this.#checker.typeToString(type), 80);
    const fault = isUnresolved(type) ? "cannot be found" : "JSON cannot carry";
    return `${place.path} has the type ${name}, which ${fault}`;
  }

  /** Undefined, with a note, for a part that JSON cannot carry. */
  #unlessUnfit(
    write: () => JsonObject,
    faults: Unfit[] = [],
  ): JsonObject | undefined {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof Unfit)) throw error;
      // In the user's own code, that is a missing import, and no part to do without.
      if (isUnresolved(error.type) && this.#program.isOwn(error.place.node))
        throw error;
      faults.push(error);
      this.notes.add(`${this.#describe(error)}, so the schema leaves that out`);
      return undefined;
    }
  }

  #schema(type: ts.Type, place: Place): JsonObject {
    const isDeep = this.#open.size > MOST_DEPTH;
    if (isDeep || ++this.#parts > MOST_PARTS) {
      const excess = isDeep
        ? `is nested more than ${MOST_DEPTH} deep`
        : `has more than ${MOST_PARTS} parts`;
      fail("bad-type", `the type of the ${this.#direction} ${excess}`, {
        hint: `use a simpler type at ${shorten(place.path, 80)}, or \`unknown\``,
        location: this.#program.locate(place.node),
      });
    }
    return originsOf(this.#checker, place.written).reduce(
      (schema, origin) => annotate(this.#program, schema, origin),
      this.#scalar(type, place) ?? this.#compound(type, place),
    );
  }

  #scalar(type: ts.Type, place: Place): JsonObject | undefined {
    const { flags } = type;
    const isForeign = flags & (TypeFlags.BigIntLike | TypeFlags.ESSymbolLike);
    if (isForeign || isUnresolved(type) || isAbsent(type))
      throw new Unfit(type, place);
    const missing =
      flags & TypeFlags.Any && unresolvedIn(this.#checker, place.written);
    if (missing) throw new Unfit(missing, place);
    const primitive = primitiveSchema(this.#checker, type);
    if (primitive || type.isUnion()) return primitive;
    if (flags & TypeFlags.Instantiable) {
      const bound = this.#checker.getBaseConstraintOfType(type);
      return bound && bound !== type ? this.#schema(bound, place) : {};
    }
    // A brand, as in `string & { __brand: "id" }`, exists only for the checker.
    const branded = type.isIntersection()
      ? type.types.find(
          (one) =>
            !(one.flags & (TypeFlags.Object | TypeFlags.NonPrimitive)) ||
            this.#checker.isArrayType(one),
        )
      : undefined;
    return branded && this.#schema(branded, place);
  }

  /** A type that holds itself, or is large and repeats, becomes a definition. */
  #compound(type: ts.Type, place: Place): JsonObject {
    const name = (type.aliasSymbol ?? type.getSymbol())?.name;
    if (this.#open.has(type) || this.#definitions.has(type))
      return this.#definitions.refer(type, name);
    if (this.#large.has(type)) this.#repeated.add(type);

    const before = this.#parts;
    this.#open.add(type);
    try {
      const schema = type.isUnion()
        ? this.#union(type, place)
        : this.#structure(type, place);
      if (this.#definitions.has(type) || this.#repeated.has(type))
        return this.#definitions.refer(type, name, schema);
      if (this.#parts - before > MOST_REPEATED_PARTS) this.#large.add(type);
      return schema;
    } finally {
      this.#open.delete(type);
    }
  }

  #union(type: ts.UnionType, place: Place): JsonObject {
    const present = type.types.filter((one) => !isAbsent(one));
    const answers = present.filter((one) => !this.#isRefusal(one));
    const [only, ...others] = answers.length > 0 ? answers : present;
    if (only && others.length === 0) return this.#schema(only, place);
    const faults: Unfit[] = [];
    const inner = { ...place, written: undefined };
    const choices = answers.flatMap<JsonObject>(
      (one) => this.#unlessUnfit(() => this.#schema(one, inner), faults) ?? [],
    );
    if (choices.every((one) => one.type === "null") && faults[0])
      throw faults[0];
    return joinChoices(choices);
  }

  /** A refusal is not checked against the schema. */
  #isRefusal(type: ts.Type): boolean {
    const key = this.#direction === "output" && type.getProperty(REFUSAL_KEY);
    return Boolean(key && !(key.flags & ts.SymbolFlags.Optional));
  }

  #structure(type: ts.Type, place: Place): JsonObject {
    const checker = this.#checker;
    // The checker's tests say that these are references.
    if (checker.isTupleType(type))
      return this.#tuple(type as ts.TupleTypeReference, place);
    const item = itemTypeOf(checker, type, this.#direction);
    if (item) return { type: "array", items: this.#item(item, place, "") };

    const toJson = this.#direction === "output" && type.getProperty("toJSON");
    const [conversion] = toJson
      ? checker.getTypeOfSymbol(toJson).getCallSignatures()
      : [];
    if (conversion && type.getSymbol()?.name === "Date")
      return { type: "string", format: "date-time" };
    if (conversion) return this.#schema(conversion.getReturnType(), place);
    if (hasBehaviour(type, this.#direction)) throw new Unfit(type, place);
    return this.#object(type, place);
  }

  /** In an array, `undefined` is written as null. */
  #item(type: ts.Type, place: Place, index: number | ""): JsonObject {
    const { path, node, written } = place;
    const inner = {
      path: `${path}[${index}]`,
      node,
      written:
        written && ts.isArrayTypeNode(written)
          ? written.elementType
          : undefined,
    };
    if (isAbsent(type)) return {};
    const schema = this.#schema(type, inner);
    return this.#direction === "output" && membersOf(type).some(isAbsent)
      ? joinChoices([schema, { type: "null" }])
      : schema;
  }

  #tuple(type: ts.TupleTypeReference, place: Place): JsonObject {
    const { fixedLength, minLength, elementFlags } = type.target;
    const items = this.#checker
      .getTypeArguments(type)
      .slice(0, elementFlags.length)
      .map((one, index) => this.#item(one, place, index));
    const rest = items.splice(fixedLength);
    const more = rest.length > 0 ? joinChoices(rest) : undefined;
    return {
      type: "array",
      ...(items.length > 0 ? { items } : { items: more ?? {} }),
      ...(items.length > 0 && more && { additionalItems: more }),
      minItems: minLength,
      ...(!more && { maxItems: fixedLength }),
    };
  }

  #object(type: ts.Type, place: Place): JsonObject {
    const properties: [string, JsonObject][] = [];
    const required: string[] = [];
    for (const property of this.#checker.getPropertiesOfType(type)) {
      if (isHidden(property)) continue;
      if (this.#direction === "output" && isInherited(property)) continue;
      const value = this.#checker.getTypeOfSymbol(property);
      if (isAbsent(value)) continue;
      const write = (): JsonObject => this.#property(property, value, place);
      const isOptional =
        Boolean(property.flags & ts.SymbolFlags.Optional) ||
        membersOf(value).some(isAbsent);
      const schema = isOptional ? this.#unlessUnfit(write) : write();
      if (schema) properties.push([property.name, schema]);
      // A value that can be anything can be undefined, and is then not written.
      const mayVanish =
        this.#direction === "output" &&
        value.flags & (TypeFlags.Any | TypeFlags.Unknown);
      if (!isOptional && !mayVanish) required.push(property.name);
    }
    const index = type.getStringIndexType() ?? type.getNumberIndexType();
    // What is left of `unknown` without null and undefined need not be an object.
    if (!index && type.getProperties().length === 0 && !type.getSymbol())
      return {};
    const inner = { path: `${place.path}[key]`, node: place.node };
    return {
      type: "object",
      ...(properties.length > 0 && {
        properties: Object.fromEntries(properties),
      }),
      ...(required.length > 0 && { required }),
      ...(index && {
        additionalProperties: !isAbsent(index) && this.#schema(index, inner),
      }),
    };
  }

  #property(property: ts.Symbol, type: ts.Type, outer: Place): JsonObject {
    const declaration = property.declarations?.[0];
    const written = declaration && typeNodeOf(declaration);
    // A field of a shim stands for a parameter, which is the place to show.
    const origin = originsOf(this.#checker, written).find(ts.isParameter);
    const node = [origin, declaration].find(
      (one) => one && this.#program.locate(one),
    );
    const place = {
      path: `${outer.path}.${property.name}`,
      node: node ?? outer.node,
      written,
    };
    return annotate(this.#program, this.#schema(type, place), declaration);
  }
}
