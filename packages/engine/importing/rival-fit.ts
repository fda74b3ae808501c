/** Fits a wrapped function to schemas that are already set, as far as only names differ. */
import { describePath, findMisfits } from "../agents/schema-fit.ts";
import {
  propertiesOf,
  requiredOf,
  standalone,
} from "../agents/schema-shapes.ts";
import type { SchemaName } from "../inference/jobs.ts";
import type { Phenotype } from "../project/phenotype.ts";
import type { JsonObject } from "../runtime/json.ts";
import { keyText, member, PLAIN_INDEX, SHIM_FILE } from "./shim.ts";

const MOST_MISFITS = 5;

export type Schemas = Pick<Phenotype, SchemaName>;

interface Passage {
  /** The one field that goes by another name. */
  renamed?: { from: string; to: string };
  misfits: string[];
}

export type Renames = Partial<Record<"input" | "output", Passage["renamed"]>>;

function complaintsOf(given: JsonObject, wanted: JsonObject): string[] {
  return findMisfits(given, wanted).map(({ path, complaint }) =>
    `${describePath(path)} ${complaint}`.trim(),
  );
}

/** Renames only where there is no choice: one field lacks a value, and one value a field. */
function passageOf(given: JsonObject, wanted: JsonObject): Passage {
  const [has, needs] = [propertiesOf(given), propertiesOf(wanted)];
  const lacking = requiredOf(wanted).filter((key) => !has.has(key));
  const spare = [...has.keys()].filter((key) => !needs.has(key));
  const sure = spare.filter((key) => requiredOf(given).includes(key));
  const [[to, ...moreLacking], [from, ...moreSpare]] = [
    lacking,
    sure.length > 0 ? sure : spare,
  ];
  const misfits = complaintsOf(given, wanted);
  if (!to || !from || moreLacking.length + moreSpare.length > 0)
    return { misfits };
  const rename = (key: string): string => (key === from ? to : key);
  const after = {
    ...given,
    properties: Object.fromEntries(
      [...has].map(([key, field]) => [rename(key), field]),
    ),
    required: requiredOf(given).map(rename),
  };
  return findMisfits(after, wanted).some(({ isCertain }) => isCertain)
    ? { misfits }
    : { renamed: { from, to }, misfits: complaintsOf(after, wanted) };
}

function indexSource(input: Passage, output: Passage): string {
  const taking = ({ from, to }: { from: string; to: string }): string =>
    `${keyText(to)}: ${member("input", from)}`;
  const type = input.renamed
    ? `Omit<Input, ${JSON.stringify(input.renamed.to)}> & { ${keyText(input.renamed.from)}: Input[${JSON.stringify(input.renamed.to)}] }`
    : "Input";
  const call = `call(${input.renamed ? `{ ...input, ${taking(input.renamed)} }` : "input"})`;
  const body = output.renamed
    ? `const { ${keyText(output.renamed.from)}: value, ...others } = await ${call};\n  return { ...others, ${keyText(output.renamed.to)}: value };`
    : `return ${call};`;
  return `import { call, type Input } from "./${SHIM_FILE}";

// Passes between the schemas in phenotype.json and the function's own names.
export async function express(input: ${type}) {
  ${body}
}
`;
}

/** `misfits` is what the user must still adapt. */
export function fitTo(
  contract: Schemas,
  own: Schemas,
): { index: string; renames: Renames; notes: string[]; misfits: string[] } {
  const input = passageOf(
    standalone(contract.inputSchema),
    standalone(own.inputSchema),
  );
  const output = passageOf(
    standalone(own.outputSchema),
    standalone(contract.outputSchema),
  );
  const sides = [
    ["the function's input", input],
    ["the gene's output", output],
  ] as const;
  return {
    index:
      input.renamed || output.renamed
        ? indexSource(input, output)
        : PLAIN_INDEX,
    renames: { input: input.renamed, output: output.renamed },
    notes: sides.flatMap(([side, { renamed }]) =>
      renamed
        ? `in ${side}, index.ts passes ${renamed.from} as ${renamed.to}`
        : [],
    ),
    misfits: sides.flatMap(([side, { misfits }]) =>
      misfits.slice(0, MOST_MISFITS).map((one) => `in ${side}, ${one}`),
    ),
  };
}
