/** What each name in a step's code stands for. */
import type { AnyNode } from "acorn";
import { lineAt, type Code, type Link, type Use } from "./code.ts";
import { quote, type Findings } from "./findings.ts";
import { templatesIn } from "./mapping.ts";
import type { Param } from "./parse.ts";
import { valueOf, type WorkflowStep } from "./read-step.ts";
import { codesIn } from "./template.ts";

const GLOBALS = new Set(
  `undefined NaN Infinity Boolean Number String Array Object Date JSON Math RegExp Map Set Error
  parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent encodeURI decodeURI`.split(
    /\s+/,
  ),
);

export interface Reference {
  /** "item" is a loop's variable, and "each" the `this` of an #each. */
  root: "params" | "steps" | "item" | "each";
  /** The parameter's name or the step's id. Undefined if the code takes them all. */
  name?: string;
  code: Code;
  line: number;
  isInTemplate: boolean;
  /** The part of the code that stands for the value, and the links that follow it. */
  base: AnyNode;
  links: Link[];
  /** Whether a `?.` has gone into `base`. */
  isOptional: boolean;
  /** Whether only a run can tell if the step has the field `result` that `base` ends with. */
  mayHaveResult?: boolean;
}

export interface Names {
  params: ReadonlyMap<string, Param>;
  steps: ReadonlyMap<string, WorkflowStep>;
}

interface Place {
  code: Code;
  isInTemplate: boolean;
  isInEach?: boolean;
  loopVariable?: string;
}

/** Makes the first links a part of what the reference stands for. */
export function absorb(reference: Reference, count: number): void {
  for (const { node } of reference.links.splice(0, count)) {
    reference.base = node;
    reference.isOptional ||= node.optional;
  }
}

/** The expression that holds the reference with all its links. */
export function around({ code, base, links }: Reference): AnyNode | undefined {
  const parent = code.parents.get(links.at(-1)?.node ?? base);
  return parent?.type === "ChainExpression" ? code.parents.get(parent) : parent;
}

function isAssigned(reference: Reference): boolean {
  const [outer, whole] = [
    around(reference),
    reference.links.at(-1)?.node ?? reference.base,
  ];
  if (outer?.type === "AssignmentExpression") return outer.left === whole;
  if (outer?.type === "UnaryExpression") return outer.operator === "delete";
  return outer?.type === "UpdateExpression";
}

function placesOf(step: WorkflowStep): Place[] {
  const loopVariable = valueOf(step, "AS");
  const texts = [
    step.text,
    step.system,
    ...step.content.map(({ template }) => template),
  ];
  const mapped = step.mapping ? templatesIn(step.mapping) : [];
  return [
    ...(step.code
      ? [{ code: step.code, isInTemplate: step.type === "api_call" }]
      : []),
    ...texts
      .flatMap((text) => codesIn(text))
      .map((one) => ({ ...one, isInTemplate: true })),
    ...mapped
      .flatMap((text) => codesIn(text))
      .map((one) => ({ ...one, isInTemplate: true, loopVariable })),
  ];
}

function strangerComplaint(name: string, { params, steps }: Names): string {
  const loop = [...steps.values()].find((step) => valueOf(step, "AS") === name);
  if (loop)
    return `${name} exists only in the MAP values of the step ${loop.id}`;
  if (params.has(name))
    return `write params.${name}; a bare name works only in templates`;
  if (steps.has(name)) return `write steps.${name} for that step's result`;
  if (name === "this") return "this exists only inside {{#each}}";
  return `${quote(name)} is not defined; code sees params, steps and JavaScript's plain functions`;
}

function resolve(
  { name, node, links }: Use,
  { code, isInTemplate, isInEach, loopVariable }: Place,
  names: Names,
  findings: Findings,
): Reference | undefined {
  const line = lineAt(code, node.start);
  const found = {
    code,
    line,
    isInTemplate,
    base: node,
    links: [...links],
    isOptional: false,
  };
  if (name === "this" && isInEach) return { ...found, root: "each" };
  if (name === loopVariable) {
    findings.warn(line, "AS_VAR_REWRITTEN", `${name} is the loop's item`);
    return { ...found, root: "item" };
  }
  if (name !== "params" && name !== "steps") {
    if (!isInTemplate || !names.params.has(name))
      return GLOBALS.has(name)
        ? undefined
        : findings.error(line, strangerComplaint(name, names));
    const code =
      links.length > 0 ? "EVENT_PARAM_REWRITTEN" : "EVENT_PARAM_SHORTHAND";
    findings.warn(line, code, `${name} is read as params.${name}`);
    return { ...found, root: "params", name };
  }

  const [first] = links;
  const reference: Reference = { ...found, root: name, name: first?.key };
  if (isAssigned(reference))
    return findings.error(line, `code cannot change ${name}`);
  if (first?.key === undefined) {
    if (!first || name === "params") return reference;
    return findings.error(
      line,
      "name the step itself, as in steps.rooms, so that this one can wait for it",
    );
  }
  absorb(reference, 1);
  if (name === "steps" && first.key === loopVariable)
    return { ...reference, root: "item", name: undefined };
  const known = names[name];
  if (known.has(first.key) || (name === "params" && known.size === 0))
    return reference;
  const isLoopVariable = [...names.steps.values()].some(
    (step) => valueOf(step, "AS") === first.key,
  );
  return findings.error(
    line,
    name === "steps" && isLoopVariable
      ? strangerComplaint(first.key, names)
      : `there is no ${name === "steps" ? "step" : "parameter"} ${quote(first.key)}; there are ${[...known.keys()].slice(0, 12).join(", ")}`,
  );
}

/** The steps that `const { a, b } = steps` takes. */
export function takenApart(reference: Reference): string[] {
  const outer = around(reference);
  if (outer?.type !== "VariableDeclarator" || outer.id.type !== "ObjectPattern")
    return [];
  return outer.id.properties.flatMap((one) =>
    one.type === "Property" && one.key.type === "Identifier"
      ? one.key.name
      : [],
  );
}

export function referencesOf(
  step: WorkflowStep,
  names: Names,
  findings: Findings,
): Reference[] {
  return placesOf(step).flatMap((place) => {
    const { declared, line, uses } = place.code;
    for (const name of ["params", "steps"])
      if (declared.has(name))
        findings.error(line, `code cannot declare its own ${name}`);
    return uses.flatMap((use) => resolve(use, place, names, findings) ?? []);
  });
}

/** The references to a step's result, each with the step that has it. */
export function readersOf(
  { id }: WorkflowStep,
  steps: Iterable<WorkflowStep>,
): { reader: WorkflowStep; reference: Reference }[] {
  return [...steps].flatMap((reader) =>
    reader.references
      .filter(({ root, name }) => root === "steps" && name === id)
      .map((reference) => ({ reader, reference })),
  );
}
