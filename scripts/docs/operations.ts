/** The reference of the program API, from the catalogue. */
import { z } from "zod";
import { catalogue } from "../../packages/engine/operations/catalogue.ts";
import type { Operation } from "../../packages/engine/operations/operation.ts";
import { code, prose, table } from "./markdown.ts";
import { fieldNames } from "./schema-fields.ts";

function row([name, operation]: [string, Operation]): string[] {
  const input = z.toJSONSchema(operation.input, {
    io: "input",
    unrepresentable: "any",
  });
  return [
    code(name),
    prose(operation.description),
    operation.effect,
    fieldNames(input),
  ];
}

export function operationsPage(): string[] {
  const operations = Object.entries<Operation>(catalogue);
  const areaOf = (name: string): string => name.replace(/\..*/, "");
  const areas = new Set(operations.map(([name]) => areaOf(name)).sort());
  return [
    "# Operations",
    `The catalogue has ${operations.length} operations. The window, the command and the MCP server only present them, and [a program](program-api.md) can call each by its name. The package's types give every input and output in full. A \`?\` marks an optional field.`,
    table(
      ["Effect", "The most that the operation does"],
      [
        ["reads", "Changes nothing that you keep."],
        ["consults", "The same, but may ask the registry in use."],
        ["writes", "May change your files or stored results."],
        ["reaches", "May also use the network."],
      ],
    ),
    ...[...areas].flatMap((area) => [
      `## ${area}`,
      table(
        ["Operation", "Does", "Effect", "Input"],
        operations.filter(([name]) => areaOf(name) === area).map(row),
      ),
    ]),
  ];
}
