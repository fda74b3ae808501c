/**
 * The source of a wrapped gene. Its types are written in terms of the
 * function's own, so they, and the schemas, change when the function does.
 */
import type { Callable, Parameter } from "../inference/jobs.ts";

export const SHIM_FILE = "shim.ts";

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

export function member(object: string, key: string): string {
  return IDENTIFIER.test(key)
    ? `${object}.${key}`
    : `${object}[${JSON.stringify(key)}]`;
}

export function keyText(key: string): string {
  return IDENTIFIER.test(key) ? key : JSON.stringify(key);
}

/** `Parameters` knows only the last signature, so another is picked by its place. */
function argumentsType(callee: string, { overload }: Callable): string {
  const { index, of } = overload;
  if (index === of - 1) return `Parameters<typeof ${callee}>`;
  const signatures = Array.from({ length: of }, (_, at) =>
    at === index
      ? "  (...values: infer Chosen): unknown;"
      : `  (...values: infer _${at}): unknown;`,
  );
  return `typeof ${callee} extends {\n${signatures.join("\n")}\n}\n  ? Chosen\n  : never`;
}

function fieldOf({ name, optional, rest }: Parameter, index: number): string {
  if (rest === "array") return `${name}?: Arguments[${index}][];`;
  if (rest === "tuple") {
    const before = "unknown?, ".repeat(index);
    return `${name}: Arguments extends [${before}...infer Rest] ? Rest : never;`;
  }
  return `${name}${optional ? "?" : ""}: Arguments[${index}];`;
}

function inputType({ parameters, takesObject }: Callable): string {
  if (takesObject) return "export type Input = NonNullable<Arguments[0]>;";
  if (parameters.length === 0) return "export interface Input {}";
  const fields = parameters.map((one, index) => `  ${fieldOf(one, index)}`);
  return `export interface Input {\n${fields.join("\n")}\n}`;
}

function body(callee: string, callable: Callable): string[] {
  const { parameters, takesObject, returnsObject } = callable;
  const values = parameters
    .map(({ name, rest }) => {
      if (takesObject) return "input";
      return rest ? `...(input.${name} ?? [])` : `input.${name}`;
    })
    .join(", ");
  const mayOmit =
    !takesObject && parameters.some(({ optional, rest }) => optional && !rest);
  const call = `await ${callee}(${mayOmit ? "...values" : values})`;
  const omitting = [
    `const values: Arguments = [${values}];`,
    "// Some functions count their arguments, so one that is left out is not passed.",
    "while (values.length > 0 && values.at(-1) === undefined) values.pop();",
  ];
  return [
    ...(mayOmit ? omitting : []),
    returnsObject ? `return ${call};` : `return { result: ${call} };`,
  ];
}

/** Only the shim imports the function, so index.ts can be edited by one who may not import it. */
export function shimSource(
  specifier: string,
  name: string,
  callable: Callable,
): string {
  const from = JSON.stringify(specifier);
  const asMember = callable.isMember && name !== "default";
  const callee = asMember ? member("whole", name) : "wrapped";
  const imported = asMember
    ? "* as whole"
    : name === "default"
      ? "wrapped"
      : `{ ${keyText(name)} as wrapped }`;
  const type = callable.isTyped ? argumentsType(callee, callable) : "unknown[]";
  return `// Calls the function with the fields of one object. Its types are the function's own.
import ${imported} from ${from};

type Arguments = ${type};

${inputType(callable)}

export async function call(input: Input) {
${body(callee, callable)
  .map((line) => `  ${line}`)
  .join("\n")}
}
`;
}

export const PLAIN_INDEX = `import { call, type Input } from "./${SHIM_FILE}";

export function express(input: Input) {
  return call(input);
}
`;
