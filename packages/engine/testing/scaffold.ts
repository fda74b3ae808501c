/** A first suite, made from a gene's schemas. */
import type { Gene } from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import { readProjectBytes, writeProjectFile } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { isJsonObject, objectOf } from "../runtime/json.ts";
import { inputProblems, makeLegalInput } from "./legal-input.ts";
import { ownSuitePath, type TestCase } from "./suite.ts";

/** Inputs that look illegal. Only the schema can say which of them are. */
function spoiled({ phenotype }: Gene, legal: unknown): TestCase[] {
  const { inputSchema } = phenotype;
  const schema = objectOf(inputSchema);
  const cases: TestCase[] = [];
  if (isJsonObject(legal)) {
    const required: unknown = [schema.required].flat()[0];
    if (typeof required === "string") {
      const { [required]: _removed, ...input } = legal;
      cases.push({ name: `refuses an input without ${required}`, input });
    }
    const fields = objectOf(schema.properties);
    for (const [name, field] of Object.entries(fields)) {
      if (!isJsonObject(field) || field.type === undefined) continue;
      const isNumeric = field.type === "number" || field.type === "integer";
      const input = { ...legal, [name]: isNumeric ? "not-a-number" : 42 };
      cases.push({ name: `refuses ${name} of the wrong type`, input });
      break;
    }
  }
  const hasEmpty = cases.some(({ input }) => JSON.stringify(input) === "{}");
  return hasEmpty ? cases : [...cases, { name: "refuses {}", input: {} }];
}

/** Writes the gene's own suite, and gives the number of its cases: 0 if it has one already, which is left as it is. */
export async function scaffoldSuite(
  workspace: Workspace,
  gene: Gene,
): Promise<number> {
  const { project, store } = workspace;
  const path = ownSuitePath(gene);
  const exists = (): boolean =>
    readProjectBytes(project.root, path) !== undefined;
  if (exists()) return 0;
  const made = await makeLegalInput(workspace, gene, 1);
  if ("problem" in made) {
    fail(
      "invalid-input",
      `no input that fits inputSchema could be made: ${made.problem}`,
      {
        hint: 'give that field "examples" or a "default" in phenotype.json',
      },
    );
  }
  const illegal = spoiled(gene, made.input);
  const problems = await inputProblems(
    workspace,
    gene,
    illegal.map(({ input }) => input),
  );
  const testCases = [
    {
      name: "answers a legal input",
      input: made.input,
      expectedSchema: gene.phenotype.outputSchema,
    },
    ...illegal.filter((_, index) => problems[index] !== null),
  ];
  return store.exclusively(() => {
    if (exists()) return 0;
    writeProjectFile(project.root, path, formatJson({ testCases }));
    return testCases.length;
  });
}
